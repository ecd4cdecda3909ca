"""Heuristic search: offline, real-time and kinodynamic. It knows nothing of homes or robots."""
