"""The shape of a diagnosis."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from logreg_app.text import Text


@dataclass(frozen=True)
class Remedy:
    """One click that deals with the cause: new settings, features to leave out, or the name of a window action."""

    label: Text
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)
    drop_features: tuple[int, ...] = ()
    action: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    code: str
    text: Text
    remedy: Remedy | None = None

    @property
    def message(self) -> str:
        return str(self.text)
