"""The made-up history that `benchmarks.seed` writes."""
