# TurtleBot 4, standard or Lite, on Jazzy. docs/hardware.md explains the keys.
version: 1
radius: 0.175
speed: 0.26
turn_speed: 1.0
stamped_velocity: true
lidar: [-0.04, 0, 1.5708]  # the RPLIDAR is mounted a quarter turn to the left
docking: create3
battery: {full: 1, reliable: false}
nav2:
  parameters: turtlebot4_navigation/config/nav2.yaml
  launch:
    - turtlebot4_navigation/launch/localization.launch.py
    - turtlebot4_navigation/launch/nav2.launch.py
