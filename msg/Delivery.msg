# A prompt to be said. Its voice calls ConfirmDelivery with `id` just before speaking.

string VOICE_ROBOT="robot"
string VOICE_SPEAKER="speaker"

string CONCERN_MEDICATION="medication"
string CONCERN_REMINDER="reminder"
string CONCERN_ALERT="alert"
string CONCERN_SENSOR="sensor"
string CONCERN_ACTIVITY="activity"
string CONCERN_SYSTEM="system"

builtin_interfaces/Time time
string id
string voice
string concern  # what kind of rule decided
string rule
string episode
string text
string room  # where the person probably is
builtin_interfaces/Time expires  # it is never said at or after this time
bool urgent  # it goes before any routine errand
string lead_to  # a place or room to which the robot then takes the person
builtin_interfaces/Time by  # when the robot must be with the person; 0 leaves it until `expires`
