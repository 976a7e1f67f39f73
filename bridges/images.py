"""Checks whether an attached file is an image, and makes the copy of the image that a model is shown.

An agent sends its whole conversation with each request, so one image that the vendor refuses would fail every
later round. A model therefore never gets the attached bytes. It gets a PNG or a JPEG that was encoded here
from fully decoded pixels, within the limits of every vendor.

This runs as a process of its own, because a decoder can take much memory, hang or crash.
"""

import io
import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

import msgspec
import pi_heif  # type: ignore[import-untyped]
from PIL import ExifTags, Image, ImageOps, ImageStat

from cosd.protocol import limits
from cosd.system.runners.images import ImageCheck

_SUFFIXES = {
    "PNG": ".png",
    "JPEG": ".jpg",
    "GIF": ".gif",
    "WEBP": ".webp",
    "BMP": ".bmp",
    "TIFF": ".tiff",
    "AVIF": ".avif",
    "HEIF": ".heic",
}
"""Only these decoders are tried. Pillow has others, and one of them would start Ghostscript."""

_TAKEN_BY_VENDORS = ("PNG", "JPEG", "GIF", "WEBP")
_SHORTEST_EDGE = 32
"""Some vendors refuse a smaller image."""
_JPEG_QUALITIES = (90, 75, 60)
_LIGHT = 200
"""Transparent parts become black if the rest is brighter than this on average, as white lettering is."""
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg[\s>]")


def main(argv: Sequence[str]) -> int:
    sys.stdout.buffer.write(msgspec.json.encode(check(Path(argv[0]))))
    return 0


def check(source: Path) -> ImageCheck:
    """Judge `source` by its content. If it is a usable image, make the copy for the model."""
    pi_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None  # `_decode` has its own limit, which it applies after a JPEG's reduction.
    warnings.simplefilter("ignore")
    try:
        opened = Image.open(source, formats=list(_SUFFIXES))
    except Exception:  # A text that begins with "BM" fails as a bitmap with a bad header.
        with source.open("rb") as file:
            return ImageCheck(suffix=".svg" if _SVG.match(file.read(4096)) else "")
    kind = "JPEG" if opened.format == "MPO" else opened.format or ""
    changes = [] if kind in _TAKEN_BY_VENDORS else [f"converted from {kind}"]
    try:
        with opened:
            data, media_type = _fit(*_decode(opened, changes), kind, changes)
    except Image.DecompressionBombError as error:
        return ImageCheck(problem=str(error))
    except Exception:  # Pillow's decoders raise many types of exception for damaged data.
        return ImageCheck(problem="is damaged or incomplete")
    if not changes and source.stat().st_size > limits.IMAGE_BYTES:
        changes.append("compressed")
    return ImageCheck(_SUFFIXES[kind], media_type, tuple(changes), copy=data)


def _decode(image: Image.Image, changes: list[str]) -> tuple[Image.Image, tuple[int, int]]:
    """Return the upright pixels in 8-bit RGB, and the image's full size. Add what is done to `changes`."""
    width, height = image.size
    image.draft(None, (limits.IMAGE_EDGE, limits.IMAGE_EDGE))
    if image.width * image.height > limits.IMAGE_PIXELS:
        raise Image.DecompressionBombError(
            f"has {width:,} x {height:,} pixels, and the limit is {limits.IMAGE_PIXELS // 10**6} million"
        )
    if image.format != "MPO" and getattr(image, "is_animated", False):
        changes.append("reduced to its first frame")
    image.load()
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if orientation in range(2, 9):
        ImageOps.exif_transpose(image, in_place=True)
        changes.append("turned upright")
    if image.mode == "CMYK":
        changes.append("converted from CMYK")
    if image.mode.startswith(("I", "F")):
        image = _with_8_bits(image)
        changes.append("reduced to 8 bits")
    if image.has_transparency_data:
        image = _flattened(image.convert("RGBA"), changes)
    return image.convert("RGB"), (height, width) if orientation in range(5, 9) else (width, height)


def _with_8_bits(image: Image.Image) -> Image.Image:
    """Spread the values that occur over 0 to 255. Pillow's own conversion would make all above 255 white."""
    image = image.convert("F")
    brightest = image.getextrema()[1]
    assert isinstance(brightest, float)
    return image.point(lambda value: value * (255 / (brightest or 1))).convert("L")


def _flattened(image: Image.Image, changes: list[str]) -> Image.Image:
    """Vendors drop transparency, which can leave black lettering on black."""
    alpha = image.getchannel("A")
    if alpha.getextrema()[0] == 255:
        return image
    is_light = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > _LIGHT
    colour = "black" if is_light else "white"
    changes.append(f"put on a {colour} background")
    flat = Image.new("RGB", image.size, colour)
    flat.paste(image, mask=alpha)
    return flat


def _fit(image: Image.Image, full: tuple[int, int], kind: str, changes: list[str]) -> tuple[bytes, str]:
    """Return the largest encoding that is within the limits, and its media type."""
    image.info.clear()
    edge = limits.IMAGE_EDGE
    is_photo = kind in ("JPEG", "HEIF", "AVIF")
    while True:
        image.thumbnail((edge, edge), Image.Resampling.LANCZOS)
        padded = image.crop((0, 0, max(image.width, _SHORTEST_EDGE), max(image.height, _SHORTEST_EDGE)))
        for quality in _JPEG_QUALITIES if is_photo else (None, *_JPEG_QUALITIES):
            encoded = io.BytesIO()
            padded.save(encoded, "JPEG" if quality else "PNG", quality=quality)
            if encoded.tell() > limits.IMAGE_BYTES:
                continue
            if image.size != full:
                changes.append(f"scaled from {full[0]:,} x {full[1]:,} to {image.width:,} x {image.height:,}")
            if quality and not is_photo:
                changes.append("compressed as a JPEG")
            return encoded.getvalue(), "image/jpeg" if quality else "image/png"
        edge = max(image.size) * 3 // 4
