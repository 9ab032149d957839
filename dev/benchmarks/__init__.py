"""The benchmarks. README.md says how to run them."""
