"""Benchmarks and drills. They report figures, and are not part of `make test`."""
