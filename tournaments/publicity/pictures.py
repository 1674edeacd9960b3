"""Turning an uploaded file into a picture. Only its pixels are kept, so no metadata is."""

from hashlib import sha256
from io import BytesIO
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from PIL import Image, ImageFile, ImageOps

from tournaments.core.actions import Refusal

from .models import Picture

MEGA = 1_000_000
MAX_PIXELS = 52 * MEGA
PALE, DARK = 225, "#123d2e"
QUALITIES = (82, 70, 55)


class Size(NamedTuple):
    paper: tuple[int, int]
    screen: tuple[int, int]
    screen_bytes: int


# With a cover, a logo and every sponsor's logo, the page stays under 250 kB.
SIZES = {
    Picture.Use.COVER: Size((2600, 2600), (1500, 1500), 115_000),
    Picture.Use.LOGO: Size((1000, 1000), (480, 240), 22_000),
    Picture.Use.SPONSOR: Size((700, 350), (320, 128), 6_000),
}


def prepare(file: IO[bytes], use: Picture.Use) -> Picture:
    """An unsaved picture. It takes about a second, so call it before any lock is taken."""
    size = SIZES[use]
    image = _read(file, size.paper)
    if image.mode == "RGBA":
        on_white = _laid_on("white", image)
        if not any(on_white.convert("L").histogram()[:PALE]):  # It was made for a dark ground.
            image = _laid_on(DARK, image)
        elif use == Picture.Use.COVER:  # As a PNG, it could take 20 MB.
            image = on_white
    for_paper = encode(image, "PNG") if image.mode == "RGBA" else encode(image, "JPEG", quality=86)
    image.thumbnail(size.screen)
    for_screen = _within(image, size.screen_bytes)
    return Picture(
        use=use,
        digest=sha256(for_paper + for_screen).hexdigest()[:16],
        width=image.width,
        height=image.height,
        for_screen=for_screen,
        for_paper=for_paper,
    )


def encode(image: Image.Image, format: str, **options: object) -> bytes:
    written = BytesIO()
    image.save(written, format, **options)
    return written.getvalue()


def _read(file: IO[bytes], box: tuple[int, int]) -> Image.Image:
    ImageFile.LOAD_TRUNCATED_IMAGES = False  # Importing WeasyPrint turns it on for the process.
    try:
        source = Image.open(file, formats=Picture.FORMATS)
        if source.width * source.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        source.draft("RGB", box)
        upright = ImageOps.exif_transpose(source)
        if upright.mode == "I;16":  # Converting would clip these greys to white.
            upright = upright.point(lambda grey: grey / 256)
        image = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        message = _("The picture has more than %(limit)s megapixels. Make it smaller first.")
        raise Refusal("too-many-pixels", message % {"limit": MAX_PIXELS // MEGA}) from None
    except (OSError, SyntaxError, ValueError):
        message = _("This file is no picture, or it is damaged. Use a JPEG, PNG, WebP or GIF file.")
        raise Refusal("no-picture", message) from None
    image.thumbnail(box)
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    image.info = {}
    return image


def _laid_on(colour: str, image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, colour), image).convert("RGB")


def _within(image: Image.Image, most_bytes: int) -> bytes:
    """Lowers the quality, and then shrinks the image in place, until it fits."""
    while True:
        for quality in QUALITIES:
            if len(written := encode(image, "WEBP", quality=quality, method=3)) <= most_bytes:
                return written
        side = int(0.75 * max(image.size))
        image.thumbnail((side, side))
