# The likeliest room changed.

builtin_interfaces/Time time
string room  # empty when unknown
float64 probability
string[] rooms
float64[] belief  # for each of `rooms`; the rest is: out, or nobody knows
