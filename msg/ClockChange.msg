# At `time` the host's clock was set to `to`, or began or ceased to be trusted.

builtin_interfaces/Time time
builtin_interfaces/Time to
bool trusted
