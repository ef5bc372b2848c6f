"""Picture files in, and JPEGs out."""

import io
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Picture
from vision.boxes import Box
from vision.errors import VisionError
from vision.messages import say

MOST_PIXELS = 120_000_000
_MOST_FRAME_PIXELS = 9_000_000
_LONGEST_SHAPE = 8  # times as long as it is wide
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_NEEDS_A_READER = say(
    "Reading HEIC needs one more package. Run pip install pillow-heif where farklecam is installed "
    "(or pipx inject farklecam pillow-heif), or send a JPEG."
)
_BACKDROP = (128, 128, 128, 255)  # shows white dice and black ones alike

for _reader in ("pi_heif", "pillow_heif"):  # neither is there on every system
    with suppress(ImportError):
        import_module(_reader).register_heif_opener()
        break
Image.init()


def load_picture(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            return _decode(file, MOST_PIXELS)
    except FileNotFoundError:
        raise VisionError("there is no such file") from None
    except OSError as error:
        raise VisionError("it is a folder" if path.is_dir() else f"it cannot be opened: {error.strerror}") from None


def decode_picture(data: bytes, most_pixels: int = MOST_PIXELS) -> Picture:
    return _decode(io.BytesIO(data), most_pixels)


def decode_frame(data: bytes) -> Picture:
    """One of a phone's frames."""
    frame = decode_picture(data, _MOST_FRAME_PIXELS)
    if is_strip(frame):
        raise VisionError(say("The picture is too narrow to show dice."))
    return frame


def is_strip(picture: Picture) -> bool:
    """No camera gives such a shape, and a thumbnail of it can have no pixels at all."""
    return bool(max(picture.shape[:2]) > _LONGEST_SHAPE * min(picture.shape[:2]))


def _decode(file: IO[bytes], most_pixels: int) -> Picture:
    if not (start := file.read(12)):
        raise VisionError(say("The file is empty."))
    formats = [name for name in _FORMATS if name in Image.OPEN]
    too_large = VisionError(
        say("The picture is larger than the limit of {most} megapixels.", most=most_pixels // 1_000_000)
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > most_pixels:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return cv2.cvtColor(np.asarray(_as_rgb(image)), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        if start[8:] in _HEIC_BRANDS and "HEIF" not in formats:
            raise VisionError(_NEEDS_A_READER) from None
        raise VisionError(
            say("The file is not a whole JPEG, PNG, WebP, BMP, TIFF, GIF, AVIF or HEIC picture.")
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError):  # each decoder has its own
        raise VisionError(say("The picture is cut off or damaged.")) from None


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep greys, not scale them
        levels = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        image = Image.fromarray((levels * (255 / max(float(levels.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def resized(picture: Picture, scale: float) -> Picture:
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        # Halving is many times faster than one averaging resize by an odd factor.
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


def to_jpeg(picture: Picture, longest: int, quality: int = 78) -> bytes:
    small = resized(picture, min(1, longest / max(picture.shape[:2])))
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def close_up(picture: Picture, boxes: list[Box]) -> tuple[bytes, Box]:
    """A small JPEG of the part of the picture that holds the boxes, and where that part is."""
    height, width = picture.shape[:2]
    x0, y0, x1, y1 = 0, 0, width, height
    if boxes:
        corners = np.array(boxes)
        low, high = corners[:, :2].min(0), corners[:, 2:].max(0)
        span = high - low + 2 * (corners[:, 2:] - corners[:, :2]).max()
        span = np.maximum(span, span[::-1] * (4 / 3, 3 / 4))
        x0, y0 = np.clip((low + high - span) / 2, 0, (width - 1, height - 1)).astype(int).tolist()
        x1, y1 = np.clip((low + high + span) / 2, (x0 + 1, y0 + 1), (width, height)).astype(int).tolist()
    return to_jpeg(picture[y0:y1, x0:x1], 480, 72), (x0, y0, x1, y1)
