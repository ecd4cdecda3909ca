from test.support.interfaces import interfaces  # noqa: F401
from test.support.robot_bench import bench  # noqa: F401
