"""People, voices and baselines for the dialogue and speech benchmarks."""
