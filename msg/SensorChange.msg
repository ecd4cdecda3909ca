# A sensor changed state.

builtin_interfaces/Time time
string sensor
bool active
bool snapshot  # it only sets the state, and may repeat an active one
bool life  # it is a sign of life
