"""Maps, paths and errands: all that the robot does, with no physics and no ROS."""
