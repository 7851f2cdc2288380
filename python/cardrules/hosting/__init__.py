"""A table that lives in someone else's backend. Its public names are in `cardrules`."""
