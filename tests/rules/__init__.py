"""Named examples: each worked example, ruling and option, on a deck stacked to show it."""
