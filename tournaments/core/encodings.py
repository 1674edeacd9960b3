"""What commands and pages say about a text file's encoding."""

import codecs
from contextlib import suppress

from django.utils.translation import gettext as _

from .actions import Refusal

ENCODING_HELP = "the encoding of a text file, such as cp1257; by default it is detected"
# Python calls these text encodings, but no file is saved in them.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}


def codec_name(name: str) -> str:
    """Python's name for an encoding that somebody typed."""
    with suppress(LookupError, ValueError):
        "".encode(name)  # Fails for codecs such as base64.
        if (found := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return found
    message = _("“%(name)s” is not a text encoding. Try utf-8, utf-16, cp1257, cp1251 or cp1252.")
    raise Refusal("unknown-encoding", message % {"name": name})


def wrong_encoding(name: str | None) -> Refusal:
    message = _("The file is not in the encoding %(name)s. Choose another.")
    return Refusal("wrong-encoding", message % {"name": name})


def encoding_note(name: str) -> str:
    message = _("Read as %(name)s. If letters look wrong, name another encoding with --encoding.")
    return message % {"name": name}
