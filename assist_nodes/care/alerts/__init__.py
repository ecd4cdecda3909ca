"""Alerts: each prompts once, then calls until the danger is over."""
