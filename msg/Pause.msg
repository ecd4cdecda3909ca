# A pause replaces any earlier one for its reason, so one that ends at once calls that off.

string REASON_VISITOR="visitor"
string REASON_OUTING="outing"
string REASON_REFILL="refill"

builtin_interfaces/Time time
string reason
builtin_interfaces/Time until
