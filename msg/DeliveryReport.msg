# A voice's word on a delivery.

# The robot is on its way, and will report again.
string OUTCOME_ACCEPTED="accepted"
# The robot cannot be there in time, or its battery is too low.
string OUTCOME_TOO_SLOW="too_slow"
string OUTCOME_SPOKEN="spoken"
# The voice asked again, and was told no.
string OUTCOME_DROPPED="dropped"
string OUTCOME_NOT_FOUND="not_found"
string OUTCOME_FAILED="failed"

builtin_interfaces/Time time
string id  # that of the delivery
string outcome
string why  # what stood in the way, if a caregiver could mend it
