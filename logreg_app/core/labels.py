"""Which of two labels is class 1."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from logreg_app.core.arrays import Flags
from logreg_app.core.errors import InputError
from logreg_app.text import msg, tr

_YES = re.compile(r"true|yes|landscape|positive|pos|\+|✓|✔|√|是|是的|对|真|有|正|正例|正类|正样本|阳性|横|横向|横版")
_NO = re.compile(
    r"false|no|portrait|negative|neg|-|✗|✘|×|否|不是|错|假|无|负|反例|负例|负类|负样本|阴性|纵|纵向|竖|竖向|竖版"
)
_NEGATION = re.compile(r"(?:not|non|no|un)[ _-]?|没有|[不未非无没]")
_AFFIRMATION = re.compile(r"^[已有]")


def label_name(value: object) -> str:
    """A label as it is shown: 1.0 is “1”."""
    if isinstance(value, float | np.floating):
        return str(value + 0.0).removesuffix(".0")
    return (value.decode(errors="replace") if isinstance(value, bytes) else str(value)).strip()


def label_key(name: str) -> str:
    """What is left of a name without its case, its stray spaces and the way a number is spelled."""
    key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    number = _number(key)
    # Whole numbers past 2⁵³ differ in digits that a float drops.
    return label_name(number) if number is not None and abs(number) < 2**53 else key


def class_one(first: str, second: str) -> str:
    """The name that is class 1 unless the user says otherwise."""
    a, b = label_key(first), label_key(second)
    m, n = _number(a), _number(b)
    if m is not None and n is not None and m != n:
        return first if m > n else second
    return first if (_negates(b, a), _leaning(a), a) > (_negates(a, b), _leaning(b), b) else second


def name_classes(names: Sequence[str], positive: object = None) -> tuple[str, str]:
    """Class 0 and class 1 among distinct names. A class that is not one of the names is given one."""
    if positive is not None:
        one = _named(names, positive)
        others = [name for name in names if name != one]
        return (_negated(one) if len(others) > 1 else others[0] if others else _opposite(one)), one
    if len(names) > 2:
        raise InputError(
            msg(
                "There are {count:,} classes ({names}). Choose one as the positive class, to set against the rest.",
                count=len(names),
                names=tuple(names),
            )
        )
    first, second = names if len(names) == 2 else (names[0], _opposite(names[0]))
    return (second, first) if class_one(first, second) == first else (first, second)


def binary_labels(labels: np.typing.NDArray[Any], positive: object = None) -> tuple[Flags, tuple[str, str]]:
    """y for each label, and the names of class 0 and class 1."""
    if not len(labels):
        raise InputError(msg("There are no labels, and so no classes."))
    if np.ma.is_masked(labels):
        raise _missing(int(np.ma.getmaskarray(labels).argmax()))
    if labels.dtype.kind in "biuf":
        values = _distinct_numbers(labels)
        classes = _both_classes([label_name(value) for value in values], positive)
        return labels == next(value for value in values if label_name(value) == classes[1]), classes
    items = labels.tolist()
    try:
        spellings = dict.fromkeys(items)
    except TypeError:
        raise InputError(msg("Each label must be a single number, word or truth value.")) from None
    names: dict[str, str] = {}
    for item in spellings:
        name = label_name(item)
        if item is None or name in ("", "<NA>") or (name in ("nan", "NaT") and not isinstance(item, str)):
            raise _missing(next(row for row, other in enumerate(items) if other is item))
        spellings[item] = names.setdefault(label_key(name), name)
    classes = _both_classes(list(names.values()), positive)
    ones = {item for item, name in spellings.items() if name == classes[1]}
    return np.fromiter(map(ones.__contains__, items), bool, len(items)), classes


def _distinct_numbers(labels: np.typing.NDArray[Any]) -> list[Any]:
    low, high = labels.min(), labels.max()
    if np.isnan(low):
        raise _missing(int(np.isnan(labels).argmax()))
    if low == high:
        return [low]
    return [low, high] if ((labels == low) | (labels == high)).all() else list(np.unique(labels))


def _both_classes(names: Sequence[str], positive: object) -> tuple[str, str]:
    if len(names) == 1:
        raise InputError(msg("Every label is “{name}”: there is only one class, and two are needed.", name=names[0]))
    return name_classes(names, positive)


def _missing(row: int) -> InputError:
    return InputError(msg("The label of sample {row} is missing (NaN, None or empty).", row=row + 1))


def _named(names: Sequence[str], positive: object) -> str:
    wanted = label_name(positive)
    by_key = {label_key(name): name for name in names}
    same_truth = {"true": "1", "false": "0", "1": "true", "0": "false"}
    for key in (label_key(wanted), same_truth.get(label_key(wanted))):
        if key in by_key:
            return by_key[key]
    raise InputError(msg("No sample has the class “{name}”. The classes are {names}.", name=wanted, names=tuple(names)))


def _opposite(name: str) -> str:
    pairs = {"0": "1", "1": "0", "-1": "1", "true": "False", "false": "True", "yes": "no", "no": "yes"}
    return (pairs | {"是": "否", "否": "是"}).get(label_key(name)) or _negated(name)


def _negated(name: str) -> str:
    return tr("not {name}", name=name)


def _number(key: str) -> float | None:
    try:
        number = float(key)
    except ValueError:
        return None
    return number if math.isfinite(number) and "_" not in key else None


def _leaning(key: str) -> int:
    return bool(_YES.fullmatch(key)) - bool(_NO.fullmatch(key))


def _negates(negative: str, plain: str) -> bool:
    stems = (plain, _AFFIRMATION.sub("", plain))
    return any(
        (negative[: found.start()] + negative[found.end() :]).strip(" _-") in stems
        for found in _NEGATION.finditer(negative)
    )
