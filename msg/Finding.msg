# Something that diagnosis found amiss.

string KIND_OMITTED="omitted"
string KIND_WRONG_ORDER="wrong_order"
string KIND_REPETITION="repetition"
string KIND_OVERLONG="overlong"
string KIND_ABANDONED="abandoned"
# Running or open.
string KIND_LEFT_ON="left_on"
string KIND_ROUTINE="routine"

builtin_interfaces/Time time
string kind
string subject  # the step, the sensor or the habit
string why  # the evidence, in a sentence
string activity  # empty outside a task
string episode
float64 probability
