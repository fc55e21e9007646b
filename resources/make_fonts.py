"""Rebuilds the bundled fonts: python resources/make_fonts.py /usr/share/fonts

The folder must hold Noto Sans, Noto Sans Math and Noto Sans CJK (Debian: fonts-noto-core, fonts-noto-cjk).
Run it when the test of the fonts names a character that they lack.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).parent.parent
FONTS = ROOT / "resources" / "logreg_app" / "fonts"
SIMPLIFIED_CHINESE = 2  # its index in the collection


def used() -> set[int]:
    paths = [*(ROOT / "logreg_app").rglob("*.py"), *FONTS.parent.rglob("*.po"), *FONTS.parent.rglob("*.toml")]
    return {ord(character) for path in paths for character in path.read_text(encoding="utf-8")}


def common_hanzi() -> set[int]:
    """GB 2312's first level, so that most column names show on a system with no Chinese font."""
    pairs = (bytes([row, cell]) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
    return {ord(character) for pair in pairs for character in pair.decode("gb2312", "ignore")}


def cut(source: Path, family: str, style: str, characters: set[int]) -> set[int]:
    font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE if source.suffix == ".ttc" else -1, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=["kern"], name_IDs=[0, 1, 2, 4, 6, 13]))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    # A family of its own, so that the subset never hides an installed Noto.
    name = f"{family.replace(' ', '')}-{style}"
    for record in font["name"].names:
        record.string = {1: family, 2: style, 4: f"{family} {style}", 6: name}.get(record.nameID, record.string)
    # One line height for all, so that a fallback glyph does not move the text.
    font["hhea"].ascent, font["hhea"].descent, font["hhea"].lineGap = 1040, -280, 0
    metrics = font["OS/2"]
    metrics.sTypoAscender, metrics.sTypoDescender, metrics.sTypoLineGap = 1040, -280, 0
    metrics.usWinAscent, metrics.usWinDescent = 1040, 280
    font.save(FONTS / (name + (".otf" if "CFF " in font else ".ttf")))
    return set(font.getBestCmap())


def main(folder: Path) -> None:
    wanted = used()
    western = {*range(0x20, 0x180), *range(0x391, 0x3CA), *range(0x2010, 0x2027), *range(0x2070, 0x209D)}
    punctuation = {*range(0x3000, 0x3012), *range(0xFF01, 0xFF5F)}
    for style in ("Regular", "Bold"):
        rest = wanted - cut(next(folder.rglob(f"NotoSans-{style}.ttf")), "Lab Sans", style, western | wanted)
        symbols = {*range(0x2190, 0x2196), *rest}
        rest -= cut(next(folder.rglob("NotoSansMath-Regular.ttf")), "Lab Symbols", "Regular", symbols)
        cut(next(folder.rglob(f"NotoSansCJK-{style}.ttc")), "Lab Sans SC", style, rest | punctuation | common_hanzi())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
