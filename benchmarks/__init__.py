"""Timings. `make bench` runs them all, beside their peers."""
