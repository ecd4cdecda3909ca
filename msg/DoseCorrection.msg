# A caregiver's word on the dose of an episode. No correction makes a dose due again.

builtin_interfaces/Time time
string rule
string episode
bool taken
