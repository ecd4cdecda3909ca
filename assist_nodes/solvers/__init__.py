"""General solvers. They know nothing of homes or ROS."""
