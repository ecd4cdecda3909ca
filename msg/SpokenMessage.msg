# Words from a caregiver, to be said to the person.

builtin_interfaces/Time time
string text
