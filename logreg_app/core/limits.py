"""The stated limits, checked before the memory is spent."""

from math import comb

from logreg_app.core.errors import InputError
from logreg_app.text import msg

MAX_FILE_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_TERMS = 100
MAX_CELLS = 50_000_000
MAX_ITERATIONS = 1_000_000
MAX_DEGREE = 6
# With terms and θ below this, no product or sum of squares can overflow float64.
MAX_MAGNITUDE = 1e100
MAX_RATE = 1e30


def term_count(features: int, degree: int) -> int:
    return comb(features + degree, degree)


def check_size(rows: int, features: int, degree: int = 1) -> None:
    terms = term_count(features, degree)
    if rows > MAX_ROWS:
        raise InputError(msg("There are more rows than the limit of {limit:,}.", limit=MAX_ROWS))
    if terms > MAX_TERMS:
        raise InputError(
            msg(
                "{features:,} features at degree {degree} make {terms:,} terms, past the limit of {limit} terms.",
                features=features,
                degree=degree,
                terms=terms,
                limit=MAX_TERMS,
            )
        )
    if rows * terms > MAX_CELLS:
        raise InputError(
            msg(
                "{rows:,} rows × {terms} terms is past the limit of {limit:,} rows × terms.",
                rows=rows,
                terms=terms,
                limit=MAX_CELLS,
            )
        )
