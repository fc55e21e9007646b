"""Reading a user's file, up to a limit, and turning its bytes into text."""

import codecs
import os
from math import inf
from pathlib import Path

from logreg_app.core.errors import InputError
from logreg_app.files.failures import cause_of
from logreg_app.text import msg

_ENCODINGS = ["utf-8", "utf-16", "gb18030", "cp1252"]


def check_bytes(size: int, most: int) -> None:
    if size > most:
        raise InputError(msg("The data is larger than the limit of {limit} MB.", limit=most // 10**6))


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_bytes(size, most)
            data = file.read(size or most + 1)  # a pipe has no size
    except FileNotFoundError:
        raise InputError(msg("The file “{path}” does not exist.", path=str(path))) from None
    except OSError as error:
        raise InputError(msg("“{path}” cannot be read: {cause}.", path=str(path), cause=cause_of(error))) from None
    check_bytes(len(data), most)
    return data


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str] | None:
    """The text and its encoding, or None if the bytes are not text."""
    if encoding is not None:
        try:
            return data.decode(encoding), encoding
        except LookupError:
            raise InputError(msg("“{name}” is not a known encoding.", name=encoding)) from None
        except ValueError:
            raise InputError(msg("The file is not text in the encoding “{name}”.", name=encoding)) from None
    from charset_normalizer import from_bytes

    # Judged as prose, a table's few accents and symbols make good UTF-8 look worse than nonsense in GB18030.
    # So only one character is judged, and what counts is which encoding decodes all the bytes.
    match = from_bytes(data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS, language_threshold=1).best()
    return None if match is None or "\0" in str(match) else (str(match), codecs.lookup(match.encoding).name)


def read_text(path: Path, most_bytes: int) -> str:
    if found := decoded(read_bytes(path, most_bytes)):
        return found[0]
    raise InputError(msg("“{name}” is not a text file.", name=path.name))
