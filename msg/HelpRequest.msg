# The person asked for help, or for a contact to be called.

builtin_interfaces/Time time
string contact  # empty for the usual list
