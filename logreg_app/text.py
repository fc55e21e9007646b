"""Words in English or Chinese. The English sentence is the key into the gettext catalogues."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from logreg_app.about import RESOURCES

LANGUAGES = {"en": "English", "zh": "中文"}
_LIST_SEPARATORS = {"en": ", ", "zh": "、"}
_LONGEST_LIST = 6
_language = "en"


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    import polib

    paths = sorted((RESOURCES / "translations" / code).glob("*.po"))
    return {entry.msgid: entry.msgstr for path in paths for entry in polib.pofile(str(path), encoding="utf-8")}


@dataclass(frozen=True)
class Text:
    """A sentence that takes the current language each time it is shown.

    A value may be another Text, or a tuple, which reads as a short list.
    """

    template: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    versions: Mapping[str, str] | None = field(default=None, hash=False)

    @classmethod
    def written(cls, versions: Mapping[str, str]) -> "Text":
        """Words that come ready in each language, as from a file. They are never used as a template."""
        return cls(versions.get("en") or next(iter(versions.values())), versions=versions)

    def in_language(self, code: str) -> str:
        if self.versions is not None:
            return self.versions.get(code, self.template)
        template = catalogue(code).get(self.template, self.template)
        if not self.values:
            return template
        return template.format(**{name: _spelled(value, code) for name, value in self.values.items()})

    def __str__(self) -> str:
        return self.in_language(_language)


def _spelled(value: object, code: str) -> object:
    if isinstance(value, Text):
        return value.in_language(code)
    if isinstance(value, tuple):
        shown = [str(_spelled(item, code)) for item in value[:_LONGEST_LIST]]
        return _LIST_SEPARATORS[code].join(shown + ["…"] * (len(value) > _LONGEST_LIST))
    return value


def msg(template: str, /, **values: object) -> Text:
    """A sentence to translate later."""
    return Text(template, values)


def tr(template: str, /, **values: object) -> str:
    """A sentence in the current language."""
    return str(Text(template, values))
