# What a sensor reported. Names are spelt as the care plan defines them.

string LEVEL_ACTIVE="active"
string LEVEL_INACTIVE="inactive"
string LEVEL_UNAVAILABLE="unavailable"
# Reachable again, with no word on its state.
string LEVEL_AVAILABLE="available"

builtin_interfaces/Time time
string sensor
string level
bool snapshot  # a remembered state, not something that just happened
