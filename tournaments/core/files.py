"""Files in the data folder that only the site's own user may read."""

import os
import tempfile
from pathlib import Path

DRAFT_SUFFIX = ".part"


def write_private(path: Path, content: bytes) -> None:
    """The file appears whole or not at all, so another process never reads half of it."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=DRAFT_SUFFIX)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
