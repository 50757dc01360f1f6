"""Photos told from videos by their content, whatever their names say."""

from pathlib import Path

from referee.capture.photos import is_photo
from referee.capture.video import NotAVideoError, Video
from referee.errors import BadInputError


def open_media(path: Path) -> Video | None:
    """The video at `path`, or None if it is a photo."""
    if is_photo(path):
        return None
    try:
        return Video(path)
    except NotAVideoError:
        raise BadInputError(f"{path}: not a photo or a video, or too damaged to open") from None
