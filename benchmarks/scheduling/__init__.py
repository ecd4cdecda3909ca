"""The baselines and the optimum for the planning benchmark."""
