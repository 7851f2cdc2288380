"""Tests of the HTTP referee."""
