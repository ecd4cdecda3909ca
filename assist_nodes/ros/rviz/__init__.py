"""Shows the home in RViz, with stock displays only."""
