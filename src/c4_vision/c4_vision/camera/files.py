"""Loads the pictures that phones and webcams save, and says what is wrong with any other file."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from c4_language import say
from c4_vision.errors import NotAPictureError, PictureError
from c4_vision.pixels import Picture

if TYPE_CHECKING:  # Pillow is loaded only when it is needed, which for a webcam is never.
    from PIL import Image

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
MOST_BYTES = 200_000_000
MOST_PIXELS = 120_000_000
LONGEST_SIDE = 1600
"""Pixels. More add time and nothing else."""


def load_picture(path: Path) -> Picture:
    """The picture upright, on white where it is transparent, and no larger than is useful."""
    from PIL import Image, UnidentifiedImageError

    try:
        _check_file(path)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of sizes and odd metadata, which are checked here.
            with Image.open(path, formats=FORMATS) as image:
                return _decode(image)
    except UnidentifiedImageError:
        raise NotAPictureError(say("vision-file-unknown-format")) from None
    except Image.DecompressionBombError:
        raise PictureError(say("vision-file-too-many-pixels", most=MOST_PIXELS // 10**6)) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise PictureError(say("vision-file-cannot-open", error=error.strerror)) from None
        raise PictureError(say("vision-file-damaged", error=str(error))) from None


def _check_file(path: Path) -> None:
    size = path.stat().st_size
    if not path.is_file():
        raise PictureError(say("vision-file-is-folder" if path.is_dir() else "vision-file-is-special"))
    if size == 0:
        raise PictureError(say("vision-file-empty"))
    if size > MOST_BYTES:
        # Such a file is then tried as a video.
        raise NotAPictureError(say("vision-file-too-large", size=str(size // 10**6), most=MOST_BYTES // 10**6))


def _decode(image: "Image.Image") -> Picture:
    from PIL import Image, ImageOps

    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    scale = min(1.0, LONGEST_SIDE / max(image.size))
    image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    see_through = "A" in image.getbands() or "transparency" in image.info
    wanted = "RGBA" if see_through else "RGB"
    image = image if image.mode == wanted else image.convert(wanted)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR, reducing_gap=1.0)
    image = ImageOps.exif_transpose(image) or image
    if see_through:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return np.ascontiguousarray(np.asarray(image)[..., 2::-1])
