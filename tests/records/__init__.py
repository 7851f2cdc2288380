"""Reading, writing and replaying records."""
