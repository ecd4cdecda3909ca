# A sensor dropped out, or came back.

builtin_interfaces/Time time
string sensor
bool available
