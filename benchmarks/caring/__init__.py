"""The parts of the care benchmark: residents, baselines and scoring."""
