"""A number as someone wrote it: its value, and how finely it was written."""

import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from logreg_app.core.digits import MINUS, typed


@dataclass(frozen=True)
class Figure:
    value: float
    places: int  # after the decimal point; negative for 12e3
    digits: int  # significant ones

    @classmethod
    def read(cls, text: str) -> "Figure | None":
        value = typed(text)
        if value is None:
            return None
        plain = unicodedata.normalize("NFKC", text).replace(MINUS, "-").replace("。", ".")
        try:
            _, digits, exponent = Decimal(plain).as_tuple()
        except ArithmeticError:  # an exponent of many digits
            return None
        return cls(value, max(-300, min(-int(exponent), 300)), len(digits) if value else 0)

    @property
    def unit(self) -> float:
        """The worth of its last digit. The zeros that end 12300 or 0.7400 may be rounding."""
        if self.places or not self.value:
            needed = -int(Decimal(repr(self.value)).as_tuple().exponent)
            return 10.0 ** -min(self.places, max(needed, 2))
        whole = f"{self.value:.0f}"
        return 10.0 ** (len(whole) - len(whole.rstrip("0")))
