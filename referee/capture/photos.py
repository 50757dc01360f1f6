"""Photos as people have them, opened upright as 8-bit color."""

from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import Image as PillowImage
from PIL import ImageOps, UnidentifiedImageError

from referee.errors import BadInputError
from referee.files import require_file
from referee.table.geometry import Image

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF")
MOST_PHOTO_PIXELS = 120_000_000  # above a phone's 108 megapixels


def _opened(path: Path) -> PillowImage.Image:
    pillow_heif.register_heif_opener()
    PillowImage.MAX_IMAGE_PIXELS = None  # our own limit stands in for it, with a clearer message
    return PillowImage.open(path, formats=FORMATS)


def is_photo(path: Path) -> bool:
    """Judged by the content, whatever the name says."""
    require_file(path)
    try:
        with _opened(path):
            return True
    except (OSError, ValueError):
        return False


def read_photo(path: Path, enough_px: int | None = None) -> Image:
    """One whose shorter side is twice `enough_px` or more is made smaller, to save memory."""
    require_file(path)
    try:
        with _opened(path) as photo:
            if photo.width * photo.height > MOST_PHOTO_PIXELS:
                raise BadInputError(f"{path}: over {MOST_PHOTO_PIXELS // 10**6} megapixels")
            if enough_px:
                photo.draft(None, (enough_px, enough_px))
            ImageOps.exif_transpose(photo, in_place=True)
            return _as_bgr(photo, max(1, min(photo.size) // enough_px) if enough_px else 1)
    except UnidentifiedImageError:
        raise BadInputError(f"{path}: not a photo (JPEG, PNG, HEIC or WebP)") from None
    except BadInputError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInputError(f"{path}: the photo is damaged ({error})") from None


def write_photo(path: Path, picture: Image) -> None:
    PillowImage.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).save(path, quality=92)


def png_of(picture: Image) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()


def jpeg_of(picture: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def picture_of(png: bytes) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def _as_bgr(photo: PillowImage.Image, shrinking: int) -> Image:
    if photo.mode.startswith("I"):  # 16-bit gray, which Pillow would clip rather than scale
        gray: Image = (np.asarray(photo)[::shrinking, ::shrinking] >> 8).astype(np.uint8)
        return cv2.cvtColor(gray, cv2.COLOR_GRAY2BGR)
    if photo.has_transparency_data:
        white = PillowImage.new("RGBA", photo.size, "white")
        photo = PillowImage.alpha_composite(white, photo.convert("RGBA"))
    rgb = photo if photo.mode == "RGB" else photo.convert("RGB")
    return cv2.cvtColor(
        np.asarray(rgb.reduce(shrinking) if shrinking > 1 else rgb), cv2.COLOR_RGB2BGR
    )
