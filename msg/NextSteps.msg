# The plan for the tasks under way. Each step's task and length stand at its index.

builtin_interfaces/Time time
string[] steps
string[] activities
float64[] seconds
