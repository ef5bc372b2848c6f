"""Files that hold secrets."""

import os
import tempfile
from pathlib import Path


def write_privately(path: Path, content: bytes) -> None:
    """Replace `path` whole or not at all, with a file that only its owner can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")  # made with mode 0600
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
