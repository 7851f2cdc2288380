"""The manual's examples run, and what it lists is what there is."""
