"""Scenes, training and export: the only code that imports Ultralytics or torch."""

import os

# Ultralytics reads these when it is first imported, and otherwise phones home.
os.environ.setdefault("YOLO_OFFLINE", "1")
os.environ.setdefault("YOLO_AUTOINSTALL", "false")
os.environ.setdefault("YOLO_VERBOSE", "false")  # it logs to standard output
