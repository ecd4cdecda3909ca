"""Cassandra's .POMDP file format. `reader.read_pomdp` is the way in."""
