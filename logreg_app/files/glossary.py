"""The terms and symbols, in both languages."""

import re
from functools import cache

import msgspec

from logreg_app.about import RESOURCES
from logreg_app.text import language


class Term(msgspec.Struct, frozen=True):
    en: tuple[str, str]  # its name, and its meaning
    zh: tuple[str, str]
    tex: str = ""
    symbol: str = ""  # as plain text
    finds: str = ""  # a pattern for the symbol in TeX

    def in_language(self, code: str) -> tuple[str, str]:
        return self.zh if code == "zh" else self.en


@cache
def glossary() -> list[Term]:
    content = (RESOURCES / "lessons" / "glossary.toml").read_bytes()
    return msgspec.toml.decode(content, type=dict[str, list[Term]])["term"]


def symbols_in(tex: str) -> str:
    """A line for each symbol of a formula, saying what it means."""
    found = (term for term in glossary() if term.finds and re.search(term.finds, tex))
    return "\n".join("{} · {} · {}".format(term.symbol, *term.in_language(language())) for term in found)
