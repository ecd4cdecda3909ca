"""Gazebo's side of ROS: the server, the simulated home, and a bridge."""
