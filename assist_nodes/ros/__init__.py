"""Thin nodes and message converters: the only place that imports ROS."""
