"""The largest model that is accepted from a file. Past these, memory runs to many gigabytes."""

MOST_BYTES = 64_000_000
MOST_NAMES = {"states": 100_000, "actions": 1000, "observations": 10_000}
MOST_CELLS = 10_000_000  # of actions x states x observations, and of any table's non-zero entries
MOST_STEPS = 1000  # of a horizon
LARGEST_REWARD = 1e100
