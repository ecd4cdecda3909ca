# A departure from the activity library.

string KIND_OMITTED="omitted"
string KIND_WRONG_ORDER="wrong_order"
string KIND_REPETITION="repetition"
string KIND_OVERLONG="overlong"
string KIND_ABANDONED="abandoned"
# Running or open.
string KIND_LEFT_ON="left_on"
string KIND_ROUTINE="routine"

string kind
string step  # where the person departed from it
string seen  # it came to light at or after this step
builtin_interfaces/Time seen_at
float64 probability
