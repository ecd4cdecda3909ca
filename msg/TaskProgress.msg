# How far one attempt at a task has come.

# Not the tracker's choice, but too costly to ignore.
string STATUS_POSSIBLE="possible"
string STATUS_UNDER_WAY="under_way"
string STATUS_SUSPENDED="suspended"
string STATUS_STALLED="stalled"
string STATUS_DONE="done"
string STATUS_ABANDONED="abandoned"
# The tracker no longer believes in it.
string STATUS_WITHDRAWN="withdrawn"

builtin_interfaces/Time time
string activity
string episode  # names the attempt from its start to its end
string status
float64 probability
float64 risk  # the probability times the cost of ignoring it
builtin_interfaces/Time started
string step  # the last one that was seen
builtin_interfaces/Time step_time
string[] done  # steps seen, answered for, or implied by a later step
string[] remaining
string[] unsensed  # those of the remaining steps that no sensor would show
Slip[] slips
