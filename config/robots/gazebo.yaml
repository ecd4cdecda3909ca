# The robot of launch/gazebo.launch.py, which has a TurtleBot 4's size and speed.
version: 1
radius: 0.171
speed: 0.3
turn_speed: 1.0
stamped_velocity: true
docking: none  # it charges wherever it stands on the dock's pad
nav2: {base_frame: base_link}
