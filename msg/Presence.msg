# Whether the person may have left the home.

builtin_interfaces/Time time
bool possibly_out
bool door_open  # an exit door stands open
