"""Prints each dependency pinned to its lower bound, for pip's --constraint."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for dependency in project["dependencies"]:
    print(dependency.split(",")[0].replace(">=", "=="))
