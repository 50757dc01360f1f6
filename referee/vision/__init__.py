"""A frame as observations: cards, backs and arms."""

import ctypes
import os
import sys

import cv2

# ONNX Runtime reads this when it is first imported, and otherwise sends telemetry.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# The stages already run side by side, and OpenCV's own threads would only contend with them.
cv2.setNumThreads(1)
# glibc keeps a heap for each thread, and each stays as large as it ever was: 120 MB in all.
M_ARENA_MAX = -8
if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
    mallopt(M_ARENA_MAX, 2)
