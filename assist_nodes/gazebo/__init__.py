"""The home as a Gazebo world, and the way to run it. Nothing here needs ROS."""
