"""`Table`, its snapshots, and the example backend."""
