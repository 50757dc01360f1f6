"""Ultralytics' stock detector on every frame: the loop that the pipeline is measured against."""

import time
from collections.abc import Sequence

from ultralytics import YOLO

from referee.table.geometry import Image


def stock_rate(pictures: Sequence[Image]) -> float:
    """Frames a second. The weights are random, which takes the same time and needs no download."""
    model = YOLO("yolo26n-obb.yaml")
    model.predict(pictures[0], imgsz=1280, device="cpu", verbose=False)
    began = time.perf_counter()
    for picture in pictures:
        model.predict(picture, imgsz=1280, device="cpu", verbose=False)
    return len(pictures) / (time.perf_counter() - began)
