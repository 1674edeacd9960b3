"""Pictures as cameras and people really save them."""

from io import BytesIO

import pytest
from django.core.management import call_command
from PIL import Image, ImageFile, PngImagePlugin

from tests.people import ORGANISER, hire, submit
from tests.publicity.samples import dress, file_of, noise, prepared
from tests.registration.samples import make_event
from tournaments.publicity import pictures, services
from tournaments.publicity.models import Picture

UPLOAD = "/events/cup/page/pictures/cover/"
SECRET = "Taken at home"
RED, BLUE = (200, 20, 20), (20, 20, 200)


def named(content, name="photo.jpg"):
    file = BytesIO(content)
    file.name = name
    return file


def served(client, event):
    picture = event.pictures.get()
    return [client.get(address) for address in (picture.get_absolute_url(), picture.paper_url)]


def is_near(pixel, colour):
    return all(abs(a - b) < 30 for a, b in zip(pixel, colour, strict=False))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_keeps_no_metadata(event, organiser, client, format):
    lying = Image.new("RGB", (60, 40), BLUE)
    lying.paste(RED, (0, 0, 30, 40))
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x010E] = 6, SECRET  # Its left side is the top; a description.
    text.add_text("Comment", SECRET)
    secret = SECRET.encode()
    file = file_of(lying, format, exif=exif, comment=secret, xmp=secret, pnginfo=text)
    submit(organiser, UPLOAD, picture=named(file.getvalue() + secret))
    for answer in served(client, event):
        image = Image.open(BytesIO(answer.content))
        assert answer["Content-Type"] == image.get_format_mimetype()
        assert (image.size, secret in answer.content, image.getexif()) == ((40, 60), False, {})
        assert is_near(image.getpixel((20, 5)), RED)


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("L", 128, "JPEG", (128, 128, 128)),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("P", RED, "GIF", RED),
        ("RGBA", (*RED, 100), "PNG", (*RED, 100)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(event, organiser, mode, colour, format, expected):
    address = UPLOAD.replace("cover", "logo")
    submit(organiser, address, picture=file_of(Image.new(mode, (20, 20), colour), format))
    image = Image.open(BytesIO(event.pictures.get().for_screen))
    assert len(image.getbands()) == len(expected)
    assert is_near(image.getpixel((9, 9)), expected)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>", "is no picture"),
        (lambda: b"%PDF-1.7", "is no picture"),
        (lambda: file_of(noise(90, 60)).getvalue()[:900], "is no picture, or it is damaged"),
        (lambda: b"", "empty"),
        (lambda: bytes(12_000_001), "larger than 12 MB"),
        (lambda: file_of(Image.new("1", (8000, 7000)), "PNG").getvalue(), "52 megapixels"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause_and_the_old_picture_stays(
    event, organiser, monkeypatch, content, cause
):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)  # As after the first PDF.
    services.set_picture(event, ORGANISER, old := prepared(noise(9, 9)))
    [error] = submit(organiser, UPLOAD, picture=named(content())).context["form"].errors["picture"]
    assert cause in error
    assert event.pictures.get().digest == old.digest


def test_a_large_picture_is_resized_and_a_strip_survives():
    cover = prepared(Image.new("RGBA", (2700, 900), (*RED, 200)))
    assert cover.paper_type == "image/jpeg"
    assert (cover.width, cover.height) == (1500, 500)
    assert Image.open(BytesIO(cover.for_paper)).size == (2600, 867)
    assert prepared(Image.new("RGB", (20_000, 1), RED), "logo").width == 480


def test_the_worst_picture_fits_its_share_of_the_page():
    assert len(prepared(noise(700, 350), "sponsor").for_screen) <= 6000
    budgets = {use: size.screen_bytes for use, size in pictures.SIZES.items()}
    assert budgets["cover"] + budgets["logo"] + services.MAX_SPONSORS * budgets["sponsor"] < 210_000


def test_a_stale_remove_spares_the_new_picture_and_the_old_address_ends(event, client):
    services.set_picture(event, ORGANISER, old := prepared(noise(9, 9)))
    assert "immutable" in client.get(old.get_absolute_url())["Cache-Control"]
    services.set_picture(event, ORGANISER, new := prepared(noise(9, 9, seed=2)))
    services.remove_picture(event, ORGANISER, old.digest)
    assert [client.get(each.get_absolute_url()).status_code for each in (old, new)] == [404, 200]


def test_a_sponsor_with_a_wrong_logo_is_not_saved_and_what_was_typed_stays(event, organiser):
    page = submit(organiser, "/events/cup/page/sponsors/new/", name="Alus", logo=named(b"text"))
    assert ("is no picture" in page.text, 'value="Alus"' in page.text) == (True, True)
    assert not event.sponsors.exists()


def test_a_backup_holds_the_pictures_and_texts(event, tmp_path):
    def stored():
        rows = Picture.objects.order_by("pk")
        return [(each.sponsor, bytes(each.for_screen), bytes(each.for_paper)) for each in rows]

    dress(event)
    before = stored()
    call_command("backup", tmp_path / "site.cccj")
    event.pictures.all().delete(), event.texts.all().delete()
    call_command("restore", tmp_path / "site.cccj", "--replace")
    assert (stored(), len(before), event.texts.count()) == (before, 3, 3)


@pytest.mark.browser
def test_a_file_that_is_too_large_is_refused_before_it_is_sent(visit_as):
    page = visit_as(hire(make_event(), "organiser"))
    page.goto(UPLOAD)
    page.set_input_files(
        "[type=file]", {"name": "a.jpg", "mimeType": "", "buffer": bytes(18 * 10**6)}
    )
    assert page.locator(".errorlist").inner_text() == "The file is larger than 12 MB."
    assert page.locator("[type=file]").input_value() == ""


def test_a_white_logo_gets_a_dark_ground():
    logo = Image.new("RGBA", (40, 40))
    logo.paste("white", (10, 10, 30, 30))
    shown = Image.open(BytesIO(prepared(logo, "logo").for_screen)).convert("L")
    assert (shown.getpixel((2, 2)) < 80, shown.getpixel((20, 20)) > 240) == (True, True)
