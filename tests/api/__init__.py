"""The API as an app meets it: options, refusals, stamps, junk, threads, schemas and types."""
