# A delivery is no longer wanted.

builtin_interfaces/Time time
string id  # that of the delivery
