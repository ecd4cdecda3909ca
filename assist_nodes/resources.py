"""Where the shipped files of `config/` are."""

from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / "config"
