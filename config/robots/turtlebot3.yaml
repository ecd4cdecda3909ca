# TurtleBot 3 Burger, on Jazzy. docs/hardware.md explains the keys.
version: 1
radius: 0.11
speed: 0.22
turn_speed: 1.0
stamped_velocity: true
lidar: [-0.032, 0, 0]
docking: none  # it has no charging dock
battery: {full: 100, reliable: true}
nav2:
  parameters: turtlebot3_navigation2/param/burger.yaml
  launch: nav2_bringup/launch/bringup_launch.py  # its own launch file always opens RViz
