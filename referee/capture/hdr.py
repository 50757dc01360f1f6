"""HDR video, as phones record it, brought to the ordinary range that the models know."""

from functools import cache

import cv2
import numpy as np

from referee.table.geometry import Image

PQ, HLG = 16, 18  # the transfer curves' numbers in ITU-T H.273
PAPER_WHITE_NITS = 203  # ITU-R BT.2408
HLG_PEAK_NITS, HLG_GAMMA = 1000, 1.2
KNEE = 0.8  # of paper white; brighter light is squeezed rather than clipped
# BT.2020 primaries to BT.709, blue first. On gamma-coded values it is only near right, but fast.
TO_709 = np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.587, 1.660]])


def is_hdr(transfer: int) -> bool:
    return transfer in (PQ, HLG)


def as_sdr(picture: Image, transfer: int) -> Image:
    if not is_hdr(transfer):
        return picture
    return cv2.transform(cv2.LUT(picture, _table(transfer)), TO_709)


@cache
def _table(transfer: int) -> Image:
    coded = np.linspace(0, 1, 256)
    light = (_pq_nits(coded) if transfer == PQ else _hlg_nits(coded)) / PAPER_WHITE_NITS
    squeezed = KNEE + (1 - KNEE) * np.tanh((light - KNEE) / (1 - KNEE))
    return np.asarray(255 * np.where(light < KNEE, light, squeezed) ** (1 / 2.2) + 0.5, np.uint8)


def _pq_nits(coded: Image) -> Image:
    root = coded ** (1 / 78.84375)
    share = np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
    return np.asarray(10_000 * share ** (1 / 0.1593017578125))


def _hlg_nits(coded: Image) -> Image:
    bright = (np.exp((coded - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.asarray(HLG_PEAK_NITS * np.where(coded <= 0.5, coded**2 / 3, bright) ** HLG_GAMMA)
