# The weather now, or on one day.

string day  # an ISO date; empty for now
string sky  # a key of the wording, under `sky`
float64 degrees  # a day's highest
