"""Where the robot and the person are, from lidar, odometry and the map alone."""
