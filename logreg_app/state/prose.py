"""A lesson's text: paragraphs, **bold**, $formulas$ and $$formulas on a line of their own$$. All else is plain."""

import re
from dataclasses import dataclass
from typing import Literal

_MARKS = re.compile(r"\\\$|\*\*|\$\$(?P<display>.+?)\$\$|\$(?P<inline>[^$]+)\$|\$", re.DOTALL)
_WIDE = r"[\u2e80-\u9fff\uff00-\uffef]"
# Chinese has no spaces between words, so a line break in the file must not become one.
_BREAK_IN_CHINESE = re.compile(rf"(?<={_WIDE}) *\n *(?={_WIDE})|(?<=[，。：；？！、]) *\n *")


@dataclass(frozen=True)
class Span:
    text: str
    style: Literal["plain", "bold", "formula"] = "plain"


@dataclass(frozen=True)
class Block:
    spans: tuple[Span, ...]
    kind: Literal["paragraph", "item", "display"] = "paragraph"


class UnclosedMark(ValueError):
    """Its argument is the mark."""


def parse_prose(text: str) -> list[Block]:
    blocks = []
    for paragraph in re.split(r"\n\s*\n|\n(?= *- )", text.strip()):
        item = paragraph.lstrip().startswith("- ")
        flowing = " ".join(re.split(r"[ \t\r\n]+", _BREAK_IN_CHINESE.sub("", paragraph.strip().removeprefix("- "))))
        blocks += _blocks(flowing, item)
    return blocks


def _blocks(paragraph: str, item: bool) -> list[Block]:
    blocks: list[Block] = []
    spans: list[Span] = []
    bold, at = False, 0

    def add_words(words: str) -> None:
        if words := words if spans else words.lstrip():
            spans.append(Span(words, "bold" if bold else "plain"))

    def end_block() -> None:
        if spans:
            blocks.append(Block(tuple(spans), "item" if item and not blocks else "paragraph"))
            spans.clear()

    for mark in _MARKS.finditer(paragraph):
        add_words(paragraph[at : mark.start()])
        at = mark.end()
        if mark["display"]:
            end_block()
            blocks.append(Block((Span(mark["display"].strip(), "formula"),), "display"))
        elif mark["inline"]:
            spans.append(Span(mark["inline"], "formula"))
        elif mark[0] == "**":
            bold = not bold
        elif mark[0] == "$":
            raise UnclosedMark("$")
        else:
            add_words("$")
    if bold:
        raise UnclosedMark("**")
    add_words(paragraph[at:])
    end_block()
    return blocks
