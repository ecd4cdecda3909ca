# A voice's word on a delivery.

string OUTCOME_SPOKEN="spoken"
# The voice asked again, and was told no.
string OUTCOME_DROPPED="dropped"
string OUTCOME_NOT_FOUND="not_found"
string OUTCOME_FAILED="failed"

builtin_interfaces/Time time
string id  # that of the delivery
string outcome
