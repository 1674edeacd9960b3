"""Every catalogue is whole, and safe to fill in. `manage.py makemessages` updates them."""

import re
import shutil

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings

from cccj import catalogues
from tests.servers import missing

# Placeholders and tags, which a translation must keep. A stray % would break the formatting.
MARKS = re.compile(r"%\(\w+\)[\d.]*[a-z]|%%|%[sd]?|\{\w*\}|</?\w[^>]*>")


def marks(text):
    return set(MARKS.findall(text))


def faults(catalogue):
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    for entry in catalogue:
        texts = [entry.msgstr]
        wanted = [marks(entry.msgid)]
        if entry.msgid_plural:
            texts = [entry.msgstr_plural.get(form, "") for form in range(forms)]
            # Where there are three forms, as in Latvian, the first serves 21 as well as 1.
            wanted = [marks(entry.msgid_plural), *(wanted if forms == 2 else [])]
        if entry.fuzzy:
            yield f"fuzzy: {entry.msgid}"
        elif not all(texts):
            yield f"missing: {entry.msgid}"
        elif marks(texts[0]) not in wanted or any(marks(text) != wanted[0] for text in texts[1:]):
            yield f"placeholders: {entry.msgid}"


def messages(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


@pytest.fixture(scope="module")
def in_the_source(tmp_path_factory):
    shutil.which("xgettext") or missing("gettext")
    folder = tmp_path_factory.mktemp("locale")
    with override_settings(LOCALE_PATHS=[folder]):
        call_command("makemessages", locale=["lv"], verbosity=0)
    return messages(polib.pofile(catalogues.sources(folder)[0]))


def test_messages_are_gathered_from_templates_apps_and_games(in_the_source):
    samples = {"Skip to the content", "Daily backup", "%(player)s did not hold %(card)s."}
    assert samples <= {msgid for _, msgid, _ in in_the_source}


def test_no_message_stands_only_in_an_f_string_where_xgettext_misses_it(in_the_source):
    root = settings.PROJECT_DIR.parent
    files = [path for part in ("tournaments", "cccj") for path in (root / part).rglob("*.py")]
    hidden = {text for path in files for text in re.findall(r"_\('([^']+)'\)", path.read_text())}
    assert "Sponsors" in hidden
    assert hidden <= {msgid for _, msgid, _ in in_the_source}


@pytest.mark.parametrize("source", catalogues.sources(), ids=lambda path: path.parts[-3])
def test_a_catalogue_has_every_message_of_the_source(source, in_the_source):
    assert messages(polib.pofile(source)) == in_the_source


@pytest.mark.parametrize("source", catalogues.sources(), ids=lambda path: path.parts[-3])
def test_a_catalogue_has_no_missing_fuzzy_or_mismatched_translation(source):
    assert list(faults(polib.pofile(source))) == []


FAULTY = r"""
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);\n"

msgid "Table %(number)s"
msgstr "%(number)s. galds"

msgid "Deal"
msgstr ""

#, fuzzy
msgid "Stage"
msgstr "Posms"

msgid "Seat %(number)s"
msgstr "%(numurs)s. vieta"

msgid "One deal"
msgid_plural "%(count)s deals"
msgstr[0] "Viena izspēle"
msgstr[1] "%(count)s izspēles"
msgstr[2] "%(count)s izspēļu"
"""


def test_each_kind_of_fault_is_found():
    assert list(faults(polib.pofile(FAULTY))) == [
        "missing: Deal",
        "fuzzy: Stage",
        "placeholders: Seat %(number)s",
        "placeholders: One deal",
    ]


def test_catalogues_compile_without_gettext(tmp_path):
    source = tmp_path / "lv" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True)
    source.write_text(FAULTY, encoding="utf-8")
    catalogues.compile_changed(tmp_path)
    compiled = polib.mofile(str(source.with_suffix(".mo")))
    assert compiled.find("Table %(number)s").msgstr == "%(number)s. galds"
    assert compiled.find("Stage") is None
