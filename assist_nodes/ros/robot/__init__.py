"""The robot node: it may run on the robot, and opens no journal."""
