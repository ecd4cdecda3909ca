# The system came up. It was down since the last time in its journal, if there is one.

builtin_interfaces/Time time
