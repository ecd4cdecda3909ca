"""A home with a resident, sensors and a robot, for the assistant to run against."""
