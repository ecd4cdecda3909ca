"""A package, so that programs outside pytest find it before Python's own `test`."""
