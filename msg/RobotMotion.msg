# The rooms whose motion sensors the robot may be setting off: none once it stands still.
# The robot says so before it starts to move, and then at least every two seconds.

builtin_interfaces/Time time
string[] rooms
