cmake_minimum_required(VERSION 3.20)
project(elder_assist C CXX)

option(PYTHON_MESSAGES_ONLY "Build only what rclpy needs of the messages; pip installs the rest" OFF)

find_package(ament_cmake REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(rosidl_default_generators REQUIRED)

if(PYTHON_MESSAGES_ONLY)
  list(FILTER AMENT_EXTENSIONS_rosidl_generate_idl_interfaces EXCLUDE REGEX "_cpp:")
endif()

file(GLOB interfaces RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES builtin_interfaces)

if(PYTHON_MESSAGES_ONLY)
  # Compiling these is mostly reading the same headers again.
  foreach(part generator_py typesupport_c typesupport_fastrtps_c)
    set_target_properties(${PROJECT_NAME}__rosidl_${part}
      PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endforeach()
else()
  # The node scripts will run on the Python that builds them.
  execute_process(
    COMMAND "${Python3_EXECUTABLE}" -c "import transitions; from pydantic import TypeAdapter"
    RESULT_VARIABLE libraries_missing ERROR_QUIET)
  if(libraries_missing)
    message(WARNING
      "The nodes will not start: ${Python3_EXECUTABLE} lacks their libraries. Activate the venv "
      "of docs/install.md, then run: colcon build --cmake-clean-cache")
  endif()

  ament_python_install_package(assist_nodes SCRIPTS_DESTINATION lib/${PROJECT_NAME})
  install(DIRECTORY config DESTINATION "${PYTHON_INSTALL_DIR}/assist_nodes")
  install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
