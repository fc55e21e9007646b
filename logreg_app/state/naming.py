"""Settings and runs in a few words."""

from collections.abc import Sequence
from itertools import groupby

from logreg_app.core.dataset import Name
from logreg_app.core.digits import brief
from logreg_app.core.settings import METHODS, Settings
from logreg_app.state.run import Run
from logreg_app.text import Text, msg, tr


def shortened(name: Name, most: int) -> Name:
    """A user's long name with its middle left out, because such names often differ only at one end."""
    if isinstance(name, Text) or len(name) <= most:
        return name
    return name[: most // 2] + "…" + name[len(name) - (most - 1) // 2 :]


def _phrases(settings: Settings) -> dict[str, str]:
    method = str(METHODS[settings.method])
    if isinstance(settings.start, tuple):
        values = [brief(value, 3) for value in settings.start]
        start = tr("from ({values})", values=", ".join(values[:3] + ["…"] * (len(values) > 3)))
    else:
        start = tr("from zeros") if settings.start == "zeros" else tr("random start")
    return {
        "method": method,
        "batch_size": tr("batch {size:,}", size=settings.batch_size) if settings.method == "sgd" else "",
        "eta": ""
        if settings.method == "newton"
        else tr("η auto")
        if settings.eta is None
        else f"η = {brief(settings.eta)}",
        "degree": tr("degree {degree}", degree=settings.degree),
        "l2": f"λ = {brief(settings.l2)}",
        "standardize": tr("standardised") if settings.standardize else tr("own units"),
        "holdout": tr("{share}% held out", share=brief(100 * settings.holdout)),
        "start": start,
        "seed": tr("seed {seed}", seed=settings.seed),
    }


def extras(settings: Settings, threshold: float) -> list[str]:
    """The less common settings that are on."""
    now, plain = _phrases(settings), _phrases(Settings())
    on = [now[name] for name in ("method", "batch_size", "degree", "l2", "holdout", "seed") if now[name] != plain[name]]
    return on + [tr("threshold {value}", value=brief(threshold))] * (threshold != 0.5)


def _phrases_of_run(run: Run) -> dict[str, str]:
    """A setting that changed along the way is given as it began and as it ended."""
    along = [_phrases(settings) for settings, _ in groupby(segment.settings for segment in run.segments)]
    phrases = {}
    for name in along[0]:
        stages = [phrase for phrase, _ in groupby(each[name] for each in along if each[name])]
        phrases[name] = " → ".join(stages if len(stages) < 3 else (stages[0], "…", stages[-1]))
    return phrases


def run_names(runs: Sequence[Run]) -> list[str]:
    """Each run by what sets it apart from the others."""
    described = list(map(_phrases_of_run, runs))
    for phrases, run in zip(described, runs, strict=True):
        phrases["samples"] = f"n = {len(run.latest.dataset):,}"
    differing = [name for name in described[0] if len({phrases[name] for phrases in described} - {""}) > 1]
    return [
        " · ".join(filter(None, (phrases[name] for name in differing))) or phrases["eta"] or phrases["method"]
        for phrases in described
    ]


def holdout_options(current: float) -> list[tuple[float, Text | str]]:
    shares = sorted({0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, current})
    return [(share, f"{brief(100 * share)}%" if share else msg("none")) for share in shares]
