"""The columns of the Samples table, in words."""

from logreg_app.core.digits import brief, subscript
from logreg_app.core.problem import Problem
from logreg_app.core.sample_table import Quantity
from logreg_app.text import tr
from logreg_app.ui.number_table import Column


def heading(problem: Problem, quantity: Quantity, term_names: list[str]) -> Column:
    dataset, j = problem.dataset, quantity.j
    x, theta = subscript("x", j), subscript("θ", j)
    match quantity.kind:
        case "i":
            width = 30 + 8 * len(f"{len(dataset):,}")
            return Column("i", "", tr("The sample’s number. Click any heading to sort by it."), width)
        case "feature":
            name = str(dataset.features[j])
            return Column(name, tr("raw"), tr("“{name}”, in the data’s own units", name=name), 48)
        case "term":
            tip = tr("What {theta} multiplies: {term}", theta=theta, term=_definition(problem, j))
            return Column(x, term_names[j], tip, 62)
        case "y":
            tip = tr("The label: 1 is “{one}” and 0 is “{zero}”", one=dataset.classes[1], zero=dataset.classes[0])
            return Column("y", tr("label"), tip, 30)
        case "z":
            return Column("z", "θᵀx", tr("z = θ₀ + θ₁x₁ + …, which is 0 where f = ½"), 62)
        case "f":
            return Column("f", "σ(z)", tr("f = 1 / (1 + exp(−z)), the predicted probability that y = 1"))
        case "residual":
            return Column("y − f", tr("residual"), tr("Its size is the sample’s pull on θ"), 62)
        case "factor":
            tip = tr(
                "The probability given to the true label: f where y = 1, and 1 − f where y = 0. L is their product"
            )
            return Column("P(y|x)", tr("factor of L"), tip)
        case "log":
            return Column("log P", tr("in log L"), tr("The log of the sample’s factor. log L is their sum"), 62)
        case "share":
            tip = tr("The sample’s share of ∂ log L / ∂{theta}. The update of {theta} uses their sum", theta=theta)
            return Column(f"(y − f){x}", tr("share, {theta}", theta=theta), tip, 68)


def _definition(problem: Problem, j: int) -> str:
    basis, names = problem.basis, list(problem.dataset.features)
    if problem.standardized:
        scaling = zip(names, basis.mean.tolist(), basis.std.tolist(), strict=True)
        names = [f"({name} − {brief(mean, 10)}) / {brief(std, 10)}" for name, mean, std in scaling]
        names = names if j <= len(names) else [f"({name})" for name in names]
    return basis.names(names)[j]
