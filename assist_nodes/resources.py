"""Where the shipped files of `config/` are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# pip and colcon put the folder inside the package. In a checkout it stands beside it.
CONFIG = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parent / "config"
