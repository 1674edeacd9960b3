"""Picture files, and an event that has been dressed."""

from io import BytesIO
from random import Random

from PIL import Image, ImageFilter

from tests.people import ORGANISER
from tournaments.publicity import pictures, services
from tournaments.publicity.models import Picture

CONTACT = {
    "address": "Brīvzemnieka iela 53, Liepāja",
    "contact_name": "Inese Liepa",
    "contact_email": "inese@example.com",
    "contact_phone": "+371 20000000",
}
TEXTS = {
    ("description", "lv"): "Gada lielākais turnīrs.\n\nVairāk: https://example.com/cukas",
    ("prizes", "lv"): "1. vieta: cūkas šķiņķis\n2. vieta: vakariņas diviem",
    ("description", "en"): "The biggest tournament of the year.",
}


def file_of(image, format="JPEG", name="photo.jpg", **options):
    file = BytesIO()
    image.save(file, format, **options)
    file.name = name
    file.seek(0)
    return file


def noise(width, height, seed=1):
    """It compresses worse than any photograph."""
    pixels = Random(seed).randbytes(3 * width * height)
    return Image.frombytes("RGB", (width, height), pixels).filter(ImageFilter.SMOOTH)


def prepared(image, use="cover"):
    file = file_of(image, "PNG", compress_level=0)
    return pictures.prepare(file, Picture.Use(use))


def dress(event, sponsors=1, size=(90, 60)):
    services.write(event, ORGANISER, TEXTS, CONTACT)
    services.set_picture(event, ORGANISER, prepared(noise(*size)))
    small = size[0] // 3, size[1] // 3
    services.set_picture(event, ORGANISER, prepared(noise(*small), "logo"))
    for number in range(1, sponsors + 1):
        logo = prepared(noise(*small, seed=number + 1), "sponsor")
        services.save_sponsor(
            event, ORGANISER, None, f"Alus {number}", "https://example.com/", logo
        )
    return event
