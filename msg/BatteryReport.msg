# What a sensor reported of its battery.

builtin_interfaces/Time time
string sensor
bool low
