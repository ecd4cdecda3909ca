# The likeliest activity changed. It holds until the next estimate.

builtin_interfaces/Time time
string activity
float64 probability
