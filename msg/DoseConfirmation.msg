# A caregiver's word that a dose was taken.

builtin_interfaces/Time time
string rule  # the medication
