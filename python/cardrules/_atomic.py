"""Replacing a file so that a crash leaves either the old one or the new."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_STANDARD_OUTPUTS = (1, 2)


def write_atomically(name: str, chunks: Iterable[bytes]) -> None:
    """Write the file that a name or its link stands for, and keep its permissions."""
    path = Path(name)
    try:
        if (descriptor := _descriptor(path)) is not None:
            with open(descriptor, "wb", closefd=False) as stream:
                stream.writelines(chunks)
        elif path.exists() and not path.is_file():
            # A pipe or a device cannot be replaced.
            with path.open("wb") as stream:
                stream.writelines(chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except OSError as error:
        error.filename, error.filename2 = name, None
        raise


def _descriptor(path: Path) -> int | None:
    """The descriptor behind a name such as /dev/stdout, which may be open for appending."""
    if path.parent.name == "fd" and path.name.isdecimal():
        candidates: tuple[int, ...] = (int(path.name),)
    else:
        candidates = _STANDARD_OUTPUTS if path.is_symlink() else ()
    for descriptor in candidates:
        with suppress(OSError, OverflowError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    # Renaming asks only the folder's permission, and root's access is never denied.
    if old and not (os.access(path, os.W_OK) and "w" in stat.filemode(old.st_mode)):
        raise PermissionError(errno.EACCES, "The file is read-only")
    draft = path.with_name(f".cardrules-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if old:
                shutil.copymode(path, draft)
            file.writelines(chunks)
            # Waiting for the disk is slow, and matters only where there is something to lose.
            if old and old.st_size:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()
