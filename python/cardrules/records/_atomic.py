"""Replacing a file so that a crash leaves either the old one or the new."""

import os
import shutil
from pathlib import Path


def write_atomically(name: str, data: bytes) -> None:
    """Write the file that a name or its link stands for, and keep its permissions."""
    if Path(name).exists() and not Path(name).is_file():
        # A pipe or a device cannot be replaced.
        Path(name).write_bytes(data)
        return
    path = Path(name).resolve()
    draft = path.with_name(f".cardrules-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        error.filename = name
        raise
    finally:
        if draft.exists():
            draft.unlink()
