"""The ROS wheels' CMake files name their builder's include folders. Point them at this venv's."""

import re
import sys
import sysconfig
from pathlib import Path

import numpy

FOLDERS = {
    r"/opt/python/cp3[^\";]*/numpy/_?core/include": numpy.get_include(),
    r"/opt/python/cp3[^\";]*/include/python3\.\d+": sysconfig.get_path("include"),
}

for path in Path(sys.prefix, "share").rglob("*Export.cmake"):
    text = original = path.read_text(encoding="utf-8")
    for theirs, ours in FOLDERS.items():
        text = re.sub(theirs, ours, text)
    if text != original:
        path.write_text(text, encoding="utf-8")
