"""Computer players, hints and simulation."""
