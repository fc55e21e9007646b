"""Reading a text file that is meant to be small."""

import codecs
from pathlib import Path

from logreg_app.core.errors import InputError
from logreg_app.text import msg


def read_small_text(path: Path, most_bytes: int, errors: str = "strict") -> str:
    """UTF-8, or the UTF-16 that PowerShell and Notepad write."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise InputError(msg("The file “{path}” does not exist.", path=str(path))) from None
    except OSError as error:
        raise InputError(msg("“{path}” cannot be read: {cause}", path=str(path), cause=error.strerror)) from None
    if len(data) > most_bytes:
        raise InputError(
            msg("“{name}” is larger than the limit of {limit} MB.", name=path.name, limit=most_bytes // 10**6)
        )
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig", errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            msg("“{name}”, line {line}: save the file as UTF-8 text.", name=path.name, line=line)
        ) from None
