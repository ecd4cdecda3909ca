"""Offline speech: synthesis, recognition, and the turn-taking between them."""
