"""Where each recording lies in a file that several were joined into, end to end."""

import itertools
import mmap
import re
from collections.abc import Iterator
from pathlib import Path

# How a recording begins. Each is too long to turn up by chance.
BEGINNINGS = (
    rb"FLV\x01.\0\0\0\x09",
    rb"\x1a\x45\xdf\xa3.{1,8}\x42\x86\x81\x01",  # Matroska and WebM
    rb"RIFF....AVI LIST",
    rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11",  # WMV
    rb"OggS\0\x02.{21,22}\x80theora",
)


def parts_of(path: Path) -> list[range]:
    """In bytes. FFmpeg would read only the first, or mix them up."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        starts = {0, *_mp4_starts(data), len(data)}
        for beginning in BEGINNINGS:
            if re.match(beginning, data, re.DOTALL):
                starts |= {found.start() for found in re.finditer(beginning, data, re.DOTALL)}
    return [range(*ends) for ends in itertools.pairwise(sorted(starts))]


def _mp4_starts(data: mmap.mmap) -> Iterator[int]:
    """Box by box, since a box may hold a preview that is a whole MP4 itself."""
    at, size = 0, 8
    while size >= 8 and (kind := data[at + 4 : at + 8]).isalnum():
        if kind == b"ftyp":
            yield at
        size = int.from_bytes(data[at : at + 4])
        at += (size := int.from_bytes(data[at + 8 : at + 16]) if size == 1 else size)
