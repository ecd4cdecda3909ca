# The first try at sending a notify Decision, whose fields these are, failed. The outbox goes on.

string CONCERN_MEDICATION="medication"
string CONCERN_REMINDER="reminder"
string CONCERN_ALERT="alert"
string CONCERN_SENSOR="sensor"
string CONCERN_ACTIVITY="activity"
string CONCERN_SYSTEM="system"

builtin_interfaces/Time time
string rule
string concern
string episode
string to  # the contact
string text
string why
bool urgent
