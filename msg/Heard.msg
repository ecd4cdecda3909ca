# What the person pressed, typed or said.

string CHANNEL_BUTTON="button"
string CHANNEL_TEXT="text"
string CHANNEL_SPEECH="speech"

builtin_interfaces/Time time
string text  # "yes", "no" or "help" from a button; empty if a microphone waited and heard nothing
string channel
