# Help with an activity, or a question about it. Dialogue decides whether it is a prompt.

builtin_interfaces/Time time
string activity
string episode
string text
string why
builtin_interfaces/Time expires
