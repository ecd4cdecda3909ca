"""Recorded logs, and the decoding of values that the live connections share."""
