"""Server-sent events, each compressed once however many streams carry it."""

import zlib
from typing import NamedTuple

from pydantic_core import to_json  # Five times as fast as the standard library's.

GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


class Message(NamedTuple):
    plain: bytes
    deflated: bytes


def event(**news: object) -> Message:
    """JSON has no raw line breaks, so no name can end an event or begin another."""
    plain = b"data: %s\n\n" % to_json(news)
    # Setting up a full-sized compressor takes longer than compressing a player's page.
    window = min(max(len(plain).bit_length(), 9), zlib.MAX_WBITS)
    packer = zlib.compressobj(level=5 if window > 14 else 1, wbits=-window, memLevel=window - 7)
    # Fully flushed blocks refer to nothing before them, so they fit into any gzip stream.
    return Message(plain, packer.compress(plain) + packer.flush(zlib.Z_FULL_FLUSH))
