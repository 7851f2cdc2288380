"""Games that are refereed from notes."""
