# Whether the prompts already decided for an episode may still be said.

string STANDING_DUE="due"
string STANDING_WAITING="waiting"
string STANDING_OVER="over"

builtin_interfaces/Time time
string episode
string standing
