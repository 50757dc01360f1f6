"""A frame as sightings: cards, backs and arms."""

import os

# ONNX Runtime reads this when it is first imported, and otherwise sends telemetry.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
