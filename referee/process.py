"""The settings that hold for a whole process. A command makes them; an import never does."""

import ctypes
import os
import sys

M_ARENA_MAX = -8
# These libraries read them when they are first imported, and otherwise phone home.
OFFLINE = {
    "ORT_DISABLE_TELEMETRY": "1",
    "YOLO_OFFLINE": "1",
    "YOLO_AUTOINSTALL": "false",
    "YOLO_VERBOSE": "false",  # it logs to standard output
}


def prepare_process() -> None:
    for name, value in OFFLINE.items():
        os.environ.setdefault(name, value)
    # glibc keeps a heap for each thread, and each stays as large as it ever was: 120 MB in all.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 2)
