# The sensors began or ceased to be watched. The first one is the very first start.

builtin_interfaces/Time time
bool watching
