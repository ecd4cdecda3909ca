"""Partially observable Markov decision processes, flat and hierarchical.

`model`, `belief`, `policy`, `executor`, `simulation` and `learning` need only numpy, so running
a policy loads no solver. Nothing is imported here for the same reason.
"""
