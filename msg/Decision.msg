# Something that the assistant decided: one line of `assist replay`.

string KIND_PROMPT="prompt"
string KIND_NOTIFY="notify"
string KIND_CLEAR="clear"
string KIND_DOSE="dose"
string KIND_SENSOR="sensor"
string KIND_ACTIVITY="activity"
string KIND_FINDING="finding"

string CONCERN_MEDICATION="medication"
string CONCERN_REMINDER="reminder"
string CONCERN_ALERT="alert"
string CONCERN_SENSOR="sensor"
string CONCERN_ACTIVITY="activity"
string CONCERN_SYSTEM="system"

builtin_interfaces/Time time
string kind
string concern  # what kind of rule decided
string rule  # its name; for a sensor's health, the sensor's
string why  # the evidence, in a sentence
string text  # what is said or sent
string to  # the contact, for notify and clear
string status  # of a dose or a sensor
string episode
builtin_interfaces/Time expires  # a prompt is never said at or after this time
bool urgent  # a prompt that cannot wait for the robot, or a call about an alert
string lead_to  # a place or room to which the robot then takes the person
string witness  # of a dose that was taken: box, person or caregiver
