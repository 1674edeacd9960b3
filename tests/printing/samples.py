"""Reading papers back, and a game to print."""

import io

from pypdf import PdfReader


def pages_of(response):
    """Each page's text on one line, once the page has been seen to be A4."""
    assert response.headers["Content-Type"] == "application/pdf"
    pages = PdfReader(io.BytesIO(response.content)).pages
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {(595, 842)}
    return [" ".join(page.extract_text().split()) for page in pages]
