"""Every example: the generated ones, and real data from the resources."""

from dataclasses import replace

from logreg_app.about import RESOURCES
from logreg_app.core.dataset import Dataset
from logreg_app.core.examples import GENERATED, Example
from logreg_app.text import msg

OPENING = "images"


def _penguins() -> Dataset:
    from logreg_app.files.tables import Choices, load_dataset

    columns = {
        "body_mass_g": msg("body mass"),
        "bill_depth_mm": msg("bill depth"),
        "bill_length_mm": msg("bill length"),
        "flipper_length_mm": msg("flipper length"),
    }
    choices = Choices(label="sex", positive="male", features=tuple(columns))
    dataset = load_dataset(RESOURCES / "data" / "penguins.csv", choices)
    return replace(dataset, features=tuple(columns.values()), classes=(msg("Female"), msg("Male")), notes=())


EXAMPLES = {
    **{key: example for key, example in GENERATED.items() if key != "empty"},
    "penguins": Example(
        msg("Palmer penguins"),
        msg("The 333 penguins of known sex, in g and mm. Data: Horst, Hill & Gorman; Palmer Station LTER (CC0)"),
        _penguins,
    ),
    "empty": GENERATED["empty"],
}
