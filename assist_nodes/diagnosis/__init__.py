"""Slips, things left on, where the person is, stuck sensors and changes of routine."""
