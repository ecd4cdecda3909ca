"""Carries events between the stages, in one loop or between processes."""
