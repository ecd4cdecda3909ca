"""Carries the care rules' calls to the contacts, and the heartbeat to whoever watches."""
