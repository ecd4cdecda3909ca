# A reply, said at once where the person was heard.

builtin_interfaces/Time time
string text
bool question  # it waits for an answer
