"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EACCES
from pathlib import Path
from typing import BinaryIO

from logreg_app.core.errors import InputError
from logreg_app.files.failures import cause_of
from logreg_app.text import msg


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file once all are on disk. On any failure the old file stays whole."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced, only written to
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(EACCES, os.strerror(EACCES))
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    with suppress(OSError):  # some file systems have no modes
                        shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        cause = cause_of(error)
        raise InputError(msg("Could not write “{path}”: {cause}.", path=str(path), cause=cause)) from error


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
