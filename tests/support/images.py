"""Images as cameras, phones and programs save them, including damaged and hostile ones."""

import io
import random
import struct
import zlib
from pathlib import Path

from PIL import Image

HEIC = (Path(__file__).with_name("samples") / "red.heic").read_bytes()
"""A red image of 64 x 48 pixels. The project's HEIF library has no encoder."""


def encoded(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def plain(size=(64, 48), colour="red", kind="PNG", mode="RGB", **options):
    return encoded(Image.new(mode, size, colour), kind, **options)


def noise(size, kind="PNG"):
    """An image that does not compress."""
    return encoded(Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3)), kind)


def truncated(kind="PNG"):
    whole = noise((64, 64), kind)
    return whole[: len(whole) // 2]


def bomb(edge=60_000):
    """A small PNG whose header claims billions of pixels."""
    small = plain()
    header = b"IHDR" + struct.pack(">II", edge, edge) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def decoded(data):
    image = Image.open(io.BytesIO(data))
    image.load()
    return image
