"""Records: one model, its two spellings, and replay. Import their names from `cardrules`."""
