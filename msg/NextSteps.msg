# The plan for the tasks under way. Each step's task, length and start stand at its index.

builtin_interfaces/Time time
string[] steps
string[] activities
float64[] seconds
float64[] starts  # seconds after `time`
