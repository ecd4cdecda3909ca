# A caregiver has seen a call.

builtin_interfaces/Time time
string rule
string episode  # if given, it is good for that episode alone
