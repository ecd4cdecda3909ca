# A part of the assistant has a problem, or has it no longer.

builtin_interfaces/Time time
string part
string problem  # empty once it is over
