# The person asked the robot to get out of the way, or to go to a room.

string MOVE_AWAY="away"
string MOVE_TO_ROOM="to_room"

builtin_interfaces/Time time
string move
string room
