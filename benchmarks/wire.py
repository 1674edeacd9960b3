"""An HTTP client light enough to share cores with its server, and a bare server to compare."""

import asyncio
import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

from a2wsgi.asgi_typing import Receive, Scope, Send


class Answer(NamedTuple):
    body: bytes  # As sent.
    is_gzipped: bool

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.is_gzipped else self.body).decode()


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**20))

    async def ask(self, path: str, headers: str = "", body: str = "") -> bytes:
        """Send a GET, or with a body a POST, and return the head of a successful answer."""
        request = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: hall\r\nAccept-Language: lv\r\n"
            f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n{headers}\r\n{body}"
        )
        self.writer.write(request.encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        if not head.startswith((b"http/1.1 200", b"http/1.1 302")):
            raise SystemExit(f"{path} answered {head.splitlines()[0].decode()}")
        return head

    async def fetch(self, path: str, headers: str = "", body: str = "") -> Answer:
        head = await self.ask(path, headers, body)
        length = int(head.partition(b"content-length:")[2].split(None, 1)[0])
        return Answer(await self.reader.readexactly(length), b"content-encoding: gzip" in head)

    async def chunk(self) -> bytes:
        """On a stream, one event."""
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    def close(self) -> None:
        self.writer.close()


@cache
def _bytes_of(path: str) -> bytes:
    """The file of that name in the working folder, or nothing."""
    file = Path(Path(path).name)
    return file.read_bytes() if file.is_file() else b""


async def bare(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        body = _bytes_of(scope["path"])
        headers = [(b"content-encoding", b"gzip"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})
