# For ros_gz_bridge, and for the package's own gazebo_bridge where that is not installed.
- {ros_topic_name: /clock, gz_topic_name: /clock, direction: GZ_TO_ROS,
   ros_type_name: rosgraph_msgs/msg/Clock, gz_type_name: gz.msgs.Clock}

# All that the robot knows and does
- {ros_topic_name: scan, gz_topic_name: /robot/scan, direction: GZ_TO_ROS,
   ros_type_name: sensor_msgs/msg/LaserScan, gz_type_name: gz.msgs.LaserScan}
- {ros_topic_name: odom, gz_topic_name: /robot/odom, direction: GZ_TO_ROS,
   ros_type_name: nav_msgs/msg/Odometry, gz_type_name: gz.msgs.Odometry}
- {ros_topic_name: tf, gz_topic_name: /robot/tf, direction: GZ_TO_ROS,
   ros_type_name: tf2_msgs/msg/TFMessage, gz_type_name: gz.msgs.Pose_V}
- {ros_topic_name: cmd_vel, gz_topic_name: /robot/cmd_vel, direction: ROS_TO_GZ,
   ros_type_name: geometry_msgs/msg/TwistStamped, gz_type_name: gz.msgs.Twist}

# For the simulated home and for scoring, never for the robot
- {ros_topic_name: truth/robot, gz_topic_name: /robot/truth, direction: GZ_TO_ROS,
   ros_type_name: nav_msgs/msg/Odometry, gz_type_name: gz.msgs.Odometry}
- {ros_topic_name: truth/resident, gz_topic_name: /resident/truth, direction: GZ_TO_ROS,
   ros_type_name: nav_msgs/msg/Odometry, gz_type_name: gz.msgs.Odometry}
- {ros_topic_name: resident/cmd_vel, gz_topic_name: /resident/cmd_vel, direction: ROS_TO_GZ,
   ros_type_name: geometry_msgs/msg/Twist, gz_type_name: gz.msgs.Twist}
