"""The settings that hold for a whole process. A command makes them; an import never does."""

import ctypes
import os
import sys
import threading
import time
from functools import cache

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
LARGEST_IN_HEAP = 7_000_000  # bytes: a 1080p picture. Larger blocks are rare, and leave large holes
TRIM_EVERY_S = 1.0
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
    if sys.platform == "linux":
        _keep_the_heap_small()


@cache
def _keep_the_heap_small() -> None:
    """glibc keeps a heap for each thread, and all the holes that frames leave: 200 MB in a hand."""
    libc = ctypes.CDLL(None)

    def trim() -> None:
        while True:
            time.sleep(TRIM_EVERY_S)
            libc.malloc_trim(0)

    if hasattr(libc, "malloc_trim"):
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP)
        libc.mallopt(M_TRIM_THRESHOLD, 5 * LARGEST_IN_HEAP)  # or each frame would shrink the heap
        threading.Thread(target=trim, daemon=True).start()
