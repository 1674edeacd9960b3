"""Server-sent events, each compressed once however many streams carry it."""

import json
import zlib
from typing import NamedTuple

GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


class Event(NamedTuple):
    plain: bytes
    deflated: bytes


def event(**news: object) -> Event:
    """JSON has no raw line breaks, so no name can end an event or begin another."""
    plain = b"data: %s\n\n" % json.dumps(news, ensure_ascii=False).encode()
    packer = zlib.compressobj(level=5, wbits=-zlib.MAX_WBITS)
    # Fully flushed blocks refer to nothing before them, so they fit into any gzip stream.
    return Event(plain, packer.compress(plain) + packer.flush(zlib.Z_FULL_FLUSH))
