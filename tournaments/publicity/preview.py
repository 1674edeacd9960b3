"""The picture that a chat shows for a link, and that a player shares."""

import threading
from collections.abc import Hashable
from io import BytesIO
from math import cos, pi, sin

from cachetools import LRUCache, cached
from django.utils.formats import date_format
from django.utils.translation import get_language
from font_source_serif_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont, ImageOps

from tournaments.core.names import tidy
from tournaments.registration.models import Event

from .models import Picture
from .pictures import encode
from .state import publicity_of

WIDTH, HEIGHT = 1200, 630  # What Open Graph's readers expect.
MARGIN = 72
FELT, FELT_LIGHT, PAPER, GOLD = "#0d2b21", "#1d5c45", "#f7f1e3", "#e9c46a"
INK, RED = "#1d2621", "#b0232a"
KEPT_BYTES = 3_000_000
CARD = 230, 330
SHARPER = 3  # Shapes are drawn this much larger and then shrunk, which smooths their edges.


def _name_of(event: Event, *texts: str) -> Hashable:
    return event.pk, publicity_of(event).look, get_language(), texts


# A cache of its own, since a few dozen of these would fill the one that a hall's pages are in.
@cached(LRUCache(KEPT_BYTES, len), _name_of, threading.Lock())
def draw(event: Event, above: str, title: str, below: str = "") -> bytes:
    """A JPEG with three texts, over the event's cover or beside a few cards."""
    pictures = event.pictures.filter(sponsor=None).defer("for_screen")
    images = {each.use: Image.open(BytesIO(each.for_paper)) for each in pictures}
    image = _background(images.get(Picture.Use.COVER))
    width = WIDTH - 2 * MARGIN if Picture.Use.COVER in images else 680
    if logo := images.get(Picture.Use.LOGO):
        _put_logo(image, logo)
    start = event.starts_at.astimezone(event.zone)
    when = date_format(start, "DATE_FORMAT" if below else "DATETIME_FORMAT")
    pen, bottom = ImageDraw.Draw(image), HEIGHT - MARGIN + 10
    for text, largest, most_height, colour in [
        (below or event.venue, 38, 80, PAPER),
        (when, 46, 56, GOLD),
        (title, 96, 200 if logo else 290, PAPER),
        (above, 40, 50, GOLD),
    ]:
        lines, font = _fit(tidy(text), largest, width, most_height)
        for line in reversed(lines):
            pen.text((MARGIN, bottom), line, colour, font, anchor="ld")
            bottom -= round(1.08 * font.size)
        bottom -= 14
    return encode(image, "JPEG", quality=84)


def _background(cover: Image.Image | None) -> Image.Image:
    fade = Image.linear_gradient("L").resize((WIDTH, HEIGHT))
    felt = ImageOps.colorize(fade, FELT_LIGHT, FELT)
    if cover is None:
        _put_cards(felt)
        return felt
    cover.draft("RGB", (WIDTH, HEIGHT))
    photo = ImageOps.fit(cover.convert("RGBA"), felt.size)
    felt.paste(photo, mask=photo)
    shade = fade.point(lambda depth: min(235, 70 + depth * 0.8))
    return Image.composite(Image.new("RGB", felt.size, FELT), felt, shade)


def _put_logo(image: Image.Image, logo: Image.Image) -> None:
    """On white, for which logos are made."""
    logo, top, edge = ImageOps.contain(logo.convert("RGBA"), (300, 96)), 52, 10
    box = (MARGIN, top - edge, MARGIN + logo.width + 2 * edge, top + logo.height + edge)
    ImageDraw.Draw(image).rounded_rectangle(box, 12, "white")
    image.paste(logo, (MARGIN + edge, top), logo)


def _put_cards(image: Image.Image) -> None:
    for is_spade, turn, corner in [(False, 14, (770, 120)), (True, -10, (870, 160))]:
        size = CARD[0] * SHARPER, CARD[1] * SHARPER
        card, colour = Image.new("RGBA", size), INK if is_spade else RED
        pen, x, y = ImageDraw.Draw(card), size[0] / 2, size[1] / 2 + 20
        pen.rounded_rectangle((0, 0, *size), 60, PAPER, "#b9b09a", 4)
        pen.text((50, 20), "A", colour, _font(170))
        up = -1 if is_spade else 1  # A spade is a heart upside down, on a stem.
        pen.polygon([(x + 12 * dx, y + 12 * dy * up) for dx, dy in _heart()], colour)
        if is_spade:
            pen.polygon([(x, y + 30), (x + 65, y + 235), (x - 65, y + 235)], colour)
        card = card.rotate(turn, Image.Resampling.BILINEAR, expand=True).reduce(SHARPER)
        image.paste(card, corner, card)


def _heart() -> list[tuple[float, float]]:
    angles = [step * pi / 60 for step in range(120)]
    return [
        (16 * sin(t) ** 3, -13 * cos(t) + 5 * cos(2 * t) + 2 * cos(3 * t) + cos(4 * t))
        for t in angles
    ]


def _fit(
    text: str, largest: int, width: int, height: int
) -> tuple[list[str], ImageFont.FreeTypeFont]:
    """Its lines at the largest size at which they fit the box."""
    for size in range(largest, 7, -2):
        font, lines = _font(size), list[str]()
        for word in text.split():
            if lines and font.getlength(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        if len(lines) * 1.08 * size <= height and all(font.getlength(x) <= width for x in lines):
            break
    return lines, font


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files_ttf["SourceSerifProBold"], size)
