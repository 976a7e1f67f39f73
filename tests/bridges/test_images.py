"""What a model is shown for each kind of image that people attach."""

import pytest
from PIL import Image

from cosd.bridges.images import check
from cosd.protocol import limits
from support import images


@pytest.fixture
def checked(tmp_path):
    def run(data):
        (tmp_path / "upload").write_bytes(data)
        return check(tmp_path / "upload")

    return run


def is_near(pixel, wanted):
    return all(abs(have - want) < 12 for have, want in zip(pixel, wanted, strict=True))


def test_an_ordinary_screenshot_keeps_every_pixel(checked):
    data = images.noise((200, 100))
    found = checked(data)
    assert (found.media_type, found.changes) == ("image/png", ())
    assert images.decoded(found.copy).tobytes() == images.decoded(data).tobytes()


RED = {
    "heic": (lambda: images.HEIC, ".heic", ("converted from HEIF",)),
    "avif": (lambda: images.plain(kind="AVIF"), ".avif", ("converted from AVIF",)),
    "bmp": (lambda: images.plain(kind="BMP"), ".bmp", ("converted from BMP",)),
    "webp": (lambda: images.plain(kind="WEBP"), ".webp", ()),
    "opaque alpha": (lambda: images.plain(mode="RGBA"), ".png", ()),
    "cmyk": (
        lambda: images.plain(colour=(0, 255, 255, 0), kind="JPEG", mode="CMYK"),
        ".jpg",
        ("converted from CMYK",),
    ),
    "animation": (
        lambda: images.plain(kind="GIF", save_all=True, append_images=[Image.new("RGB", (64, 48), "blue")]),
        ".gif",
        ("reduced to its first frame",),
    ),
    "a camera's two pictures": (
        lambda: images.plain(kind="MPO", save_all=True, append_images=[Image.new("RGB", (64, 48), "blue")]),
        ".jpg",
        (),
    ),
    "data after its end": (lambda: images.plain() + b"\r\n\x1a", ".png", ()),
}


@pytest.mark.parametrize("kind", RED)
def test_every_format_becomes_a_plain_png_or_jpeg(checked, kind):
    make, suffix, changes = RED[kind]
    found = checked(make())
    shown = images.decoded(found.copy)
    assert (found.suffix, found.changes) == (suffix, changes)
    assert (Image.MIME[shown.format], shown.mode, shown.size) == (found.media_type, "RGB", (64, 48))
    assert shown.format in ("PNG", "JPEG") and is_near(shown.getpixel((5, 5)), (255, 0, 0))


@pytest.mark.parametrize(
    ("size", "kind", "shown", "scaled"),
    [
        ((2000, 40), "PNG", (2000, 40), ()),
        ((2001, 40), "PNG", (2000, 40), ("scaled from 2,001 x 40 to 2,000 x 40",)),
        ((4000, 4000), "JPEG", (2000, 2000), ("scaled from 4,000 x 4,000 to 2,000 x 2,000",)),
        ((1, 30_000), "PNG", (32, 2000), ("scaled from 1 x 30,000 to 1 x 2,000",)),
        ((1, 1), "PNG", (32, 32), ()),
    ],
)
def test_each_edge_is_within_the_vendors_limits(checked, size, kind, shown, scaled):
    found = checked(images.plain(size, kind=kind))
    assert (images.decoded(found.copy).size, found.changes) == (shown, scaled)


def test_an_image_with_too_many_bytes_is_compressed(checked):
    found = checked(images.noise((1200, 1200), "BMP"))
    assert len(found.copy) <= limits.IMAGE_BYTES and "compressed as a JPEG" in found.changes
    assert checked(images.plain(kind="JPEG") + bytes(limits.IMAGE_BYTES)).changes == ("compressed",)


def test_a_photo_is_turned_upright_and_loses_its_metadata(checked):
    photo = Image.new("RGB", (80, 40), "blue")
    photo.paste("red", (0, 0, 40, 40))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A camera"
    found = checked(images.encoded(photo, "JPEG", exif=exif, comment="A comment"))
    shown = images.decoded(found.copy)
    assert (shown.size, found.changes) == ((40, 80), ("turned upright",))
    assert is_near(shown.getpixel((30, 10)), (255, 0, 0))
    assert b"A camera" not in found.copy and b"A comment" not in found.copy


def test_16_bits_keep_their_shades(checked):
    scan = Image.new("I;16", (64, 48), 65_535)
    scan.paste(Image.new("I;16", (32, 48), 32_768))
    shown = images.decoded(checked(images.encoded(scan)).copy)
    assert is_near(shown.getpixel((0, 0)), (128,) * 3) and is_near(shown.getpixel((60, 0)), (255,) * 3)


@pytest.mark.parametrize(("ink", "ground"), [("black", 255), ("white", 0)])
def test_lettering_on_a_transparent_ground_stays_visible(checked, ink, ground):
    logo = Image.new("RGBA", (64, 48))
    logo.paste(ink, (10, 10, 20, 20))
    shown = images.decoded(checked(images.encoded(logo)).copy)
    assert (shown.getpixel((0, 0)), shown.getpixel((15, 15))) == ((ground,) * 3, (255 - ground,) * 3)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF"])
def test_a_truncated_image_gives_no_copy(checked, kind):
    found = checked(images.truncated(kind))
    assert (found.media_type, found.copy) == ("", b"")


def test_a_decompression_bomb_is_not_decoded(checked):
    assert checked(images.bomb()).problem == "has 60,000 x 60,000 pixels, and the limit is 80 million"


@pytest.mark.parametrize("start", [b"", b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- drawn -->\r\n'])
def test_an_svg_drawing_is_recognised_but_is_no_image(checked, start):
    found = checked(start + b'<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert (found.suffix, found.media_type) == (".svg", "")


@pytest.mark.parametrize(
    "text", [b"BMW,Audi,Fiat\n" * 20, b"%!PS-Adobe-3.0 EPSF-3.0\n", b"<html><svg></svg>"]
)
def test_text_that_begins_like_an_image_is_an_ordinary_file(checked, text):
    found = checked(text)
    assert (found.suffix, found.media_type, found.problem) == ("", "", "")
