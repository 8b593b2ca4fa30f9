"""Benchmarks. `make bench` runs the tests here, and `make ladder` the two scripts."""
