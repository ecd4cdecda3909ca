# The person's reply to a prompt.

string REPLY_YES="yes"
string REPLY_NO="no"
# They cannot find it.
string REPLY_LOST="lost"
# They have done it already.
string REPLY_DONE="done"
# They ask for help with the task under way. The episode is empty.
string REPLY_NEXT="next"

builtin_interfaces/Time time
string episode  # that of the prompt
string reply
