"""The benchmarks: `make bench`, or `make bench ONLY="playouts referee"`. Run them on an idle machine."""
