"""The three derivatives, each in the colour that it keeps on every page."""

from dataclasses import dataclass

from logreg_app.core.chain_rule import Chain
from logreg_app.core.wide import Wide
from logreg_app.text import Text, msg, tr
from logreg_app.ui import theme
from logreg_app.ui.sheet import Phrase, number, words

RESULT_DIGITS = 4  # one fewer than the operands, so that a calculator gets the same


@dataclass(frozen=True)
class Factor:
    name: str  # TeX
    formula: str
    colour: str
    value: Wide | None
    meaning: Text


def derivative(of: str, by: str) -> str:
    return rf"\frac{{\partial {of}}}{{\partial {by}}}"


def factors(chain: Chain | None, j: int) -> tuple[Factor, Factor, Factor]:
    """From u back to θⱼ."""
    colours = theme.current()
    return (
        Factor(
            derivative("u", "v"),
            r"\frac{y}{v} - \frac{1-y}{1-v}",
            colours.penalty,
            chain.du_dv if chain else None,
            msg("How fast the sample’s term of log L changes with its predicted probability."),
        ),
        Factor(
            derivative("v", "z"),
            "v(1-v)",
            colours.rate,
            chain.dv_dz if chain else None,
            msg("How fast the probability changes with z: the slope of the sigmoid."),
        ),
        Factor(
            derivative("z", rf"\theta_{{{j}}}"),
            f"x_{{{j}}}",
            colours.held_out,
            Wide.of(chain.x) if chain else None,
            msg("How fast z changes with θⱼ: the term that θⱼ multiplies, in the units being trained."),
        ),
    )


def multiplied(three: tuple[Factor, Factor, Factor]) -> Phrase:
    first, second, third = (number(each.value, each.colour, operand=k > 0) for k, each in enumerate(three))
    return [first, words(" × "), second, words(" × "), third]


def rounding(chain: Chain | None) -> str:
    if chain is None or chain.rounded_to is None:
        return ""
    return tr(
        "In float64, v has rounded to {end}. The numbers here are the true ones, worked out from z.",
        end=chain.rounded_to,
    )
