# A caregiver has seen a call.

builtin_interfaces/Time time
string rule
string episode  # if given, it is good for that episode alone
float64 pause  # seconds for which an alert's calls pause, if longer than the usual hour
