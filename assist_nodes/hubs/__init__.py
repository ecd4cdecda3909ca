"""Live connections to the home: MQTT and Home Assistant, with no ROS."""
