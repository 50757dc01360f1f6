"""A frame as sightings: cards, backs and arms."""

import os

import cv2

# ONNX Runtime reads this when it is first imported, and otherwise sends telemetry.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# The stages already run side by side, and OpenCV's own threads would only contend with them.
cv2.setNumThreads(1)
