"""The report to hand in: one iteration on one or two pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import ceil
from pathlib import Path

from PySide6.QtCore import QRectF, QSize

from logreg_app.core.digits import brief, shown, subscript
from logreg_app.core.evaluation import Confusion
from logreg_app.core.fit import Fit
from logreg_app.core.settings import METHODS
from logreg_app.core.worked_step import WorkedStep, worked_step
from logreg_app.state.snapshot import Focus, Snapshot
from logreg_app.text import Text, tr
from logreg_app.ui import theme
from logreg_app.ui.pdf import ROW, WIDTH, Pages, pdf_pages
from logreg_app.ui.pictures.stills import paint_widget
from logreg_app.ui.pictures.studio import Studio
from logreg_app.ui.stage import Stage
from logreg_app.ui.worked import WorkedLines, rule_tex

Facts = Sequence[tuple[str, str]]
_CANVAS, _LIKELIHOOD = QSize(500, 350), QSize(420, 350)
_GUTTER, _NAME_WIDTH = 28, 108
_MOST_FACT_LINES = 3
_KEY_LETTERS = 600  # shared among the names of x₁, x₂, …
_MOST_WORKED_LINES = 6
_MOST_TABLE_ROWS = 28  # more terms than this are set in three columns


@dataclass(frozen=True, eq=False)
class Findings:
    snapshot: Snapshot
    step: WorkedStep | None
    training: Confusion
    held_out: Confusion
    area: float | None  # under the training samples' ROC curve


def gather(snapshot: Snapshot) -> Findings:
    """All the work that grows with the samples. Any thread may do it."""
    fit, trainable = snapshot.fit, snapshot.fit.problem.trainable
    _ = fit.status, fit.diagnoses, fit.theta, fit.coefficients  # each is remembered
    optimum = fit.problem.optimum if trainable else None
    return Findings(
        replace(snapshot, optimum=optimum, focus=Focus(overlay=snapshot.focus.overlay)),
        worked_step(fit) if trainable else None,
        fit.confusion(),
        fit.confusion(held_out=True),
        roc.area if (roc := fit.roc()) else None,
    )


def write_report(path: Path, findings: Findings, stage: Stage) -> None:
    fit = findings.snapshot.fit
    subject = str(fit.dataset.title) or tr("Untitled")
    title = tr("Logistic regression: {subject}", subject=subject)
    with pdf_pages(path, title) as pages:
        pages.title(title, f"{tr('Iteration {iteration:,}', iteration=fit.iteration)}  ·  {date.today().isoformat()}")
        _columns(pages, (tr("Data"), _data(fit)), (tr("Settings"), _settings(findings.snapshot)))
        _plots(pages, findings.snapshot, stage)
        _columns(pages, (tr("Result"), _result(findings)), (tr("Classification"), _classification(findings)))
        _diagnoses(pages, fit)
        _parameters(pages, fit)
        if findings.step:
            _update(pages, fit, findings.step)


def _data(fit: Fit) -> Facts:
    dataset = fit.dataset
    tested, (zero, one) = len(dataset) - fit.problem.n, fit.classes
    count = tr("{n:,}, of which {m:,} held out", n=len(dataset), m=tested) if tested else f"{len(dataset):,}"
    return [
        (tr("Samples"), count),
        (tr("Features"), str(Text("{names}", {"names": dataset.features}))),
        (tr("Label"), str(dataset.label)),
        (tr("Class 1 (y = 1)"), f"{one}  (n = {dataset.positives:,})"),
        (tr("Class 0 (y = 0)"), f"{zero}  (n = {len(dataset) - dataset.positives:,})"),
    ]


def _settings(snapshot: Snapshot) -> Facts:
    fit, settings = snapshot.fit, snapshot.fit.settings
    method, rate = str(METHODS[settings.method]), brief(fit.eta)
    if settings.method == "sgd":
        method += ", " + tr("batch {size:,}", size=settings.batch_size)
    if isinstance(settings.start, tuple):
        start = "(" + ", ".join(brief(value, 4) for value in settings.start) + ")"
    else:
        start = "0" if settings.start == "zeros" else tr("random")
    facts = [(tr("Method"), method)]
    if settings.method != "newton":
        facts.append((tr("Learning rate η"), tr("{eta} (automatic)", eta=rate) if settings.eta is None else rate))
    units = tr("standardised") if settings.standardize else tr("own units")
    facts += [
        (tr("Terms"), tr("{units}, degree {degree}", units=units, degree=settings.degree)),
        (tr("L2 penalty λ"), brief(settings.l2) if settings.l2 else tr("none")),
        (tr("Starting θ"), start),
    ]
    if settings.method == "sgd" or settings.start == "random" or settings.holdout:
        facts.append((tr("Seed"), str(settings.seed)))
    if fit.history.first:
        facts.append((tr("Last changed at"), tr("iteration {last:,}", last=fit.history.first)))
    return facts


def _result(findings: Findings) -> Facts:
    fit, optimum = findings.snapshot.fit, findings.snapshot.optimum
    status = {"converged": tr("converged"), "no_maximum": tr("no maximum exists"), "not_converged": tr("not converged")}
    facts = [(tr("Status"), status[fit.status]), ("log L", shown(fit.log_likelihood))]
    if fit.problem.l2:
        facts.append((tr("Objective"), shown(fit.objective)))
    if optimum:
        best = tr("Best objective") if fit.problem.l2 else tr("Maximum")
        facts.append((best if optimum.kind == "maximum" else tr("Ceiling"), shown(optimum.ceiling)))
    if findings.area is not None:
        facts.append((tr("ROC area (AUC)"), shown(findings.area, 3)))
    if fit.held_out_log_likelihood is not None:
        facts.append((tr("Held-out log L"), shown(fit.held_out_log_likelihood)))
    return facts


def _classification(findings: Findings) -> Facts:
    def correct(counts: Confusion) -> str:
        share = "" if counts.accuracy is None else f"  ({counts.accuracy:.1%})"
        return f"{counts.correct:,} / {counts.total:,}{share}"

    training, held_out = findings.training, findings.held_out
    shares = (tr("undefined") if share is None else f"{share:.1%}" for share in (training.precision, training.recall))
    counts = training.true_positives, training.false_negatives, training.false_positives, training.true_negatives
    facts = [
        (tr("Threshold"), brief(findings.snapshot.fit.threshold)),
        (tr("Correct"), correct(training)),
        ("TP / FN / FP / TN", " / ".join(f"{count:,}" for count in counts)),
        (tr("Precision / recall"), " / ".join(shares)),
    ]
    return facts + [(tr("Correct, held out"), correct(held_out))] * bool(held_out.total)


def _columns(pages: Pages, *parts: tuple[str, Facts]) -> None:
    """Headed lists of facts, side by side."""
    colours = theme.current()
    pages.gap(4)
    width = (WIDTH - _GUTTER) / len(parts)
    wrapped = [[pages.lines(value, width - _NAME_WIDTH, _MOST_FACT_LINES) for _, value in facts] for _, facts in parts]
    area = pages.take(26 + ROW * max(sum(map(len, values)) for values in wrapped))
    for index, ((heading, facts), values) in enumerate(zip(parts, wrapped, strict=True)):
        left = area.left() + index * (width + _GUTTER)
        pages.write(QRectF(left, area.top(), width, 26), heading, 14, colours.accent, bold=True)
        line = QRectF(left, area.top() + 26 - ROW, width, ROW)
        for (name, _), value in zip(facts, values, strict=True):
            pages.write(line.translated(0, ROW), name, 12, colours.muted)
            for part in value:
                line.translate(0, ROW)
                pages.write(line.adjusted(_NAME_WIDTH, 0, 0, 0), part)
            pages.rule(line, colours.grid)


def _plots(pages: Pages, snapshot: Snapshot, stage: Stage) -> None:
    scale = (WIDTH + 14) / (_CANVAS.width() + _LIKELIHOOD.width())  # their own margins hang outside the text's
    pages.gap(8)
    area = pages.take(scale * _CANVAS.height())
    left = area.left() - 9
    with Studio(stage, snapshot, _CANVAS, _LIKELIHOOD) as studio:
        for panel in (studio.canvas, studio.likelihood):
            paint_widget(pages.painter, panel, QRectF(left, area.top(), scale * panel.width(), area.height()))
            left += scale * panel.width()


def _diagnoses(pages: Pages, fit: Fit) -> None:
    pages.heading(tr("Diagnoses"), ROW)
    for diagnosis in fit.diagnoses:
        pages.paragraph(diagnosis.message, 11, fill=theme.current().notice)
    if fit.status == "not_converged" and not fit.diagnoses:
        pages.paragraph(tr("No problem was found, but θ has not reached the maximum yet."))
    elif not fit.diagnoses:
        pages.paragraph(tr("No problem was found with the samples or the run."))


def _parameters(pages: Pages, fit: Fit) -> None:
    names = fit.dataset.features
    symbols = [subscript("x", j) for j in range(1, len(names) + 1)]
    abridged = fit.settings.degree > 1  # products of whole names would not fit
    terms = [tr("intercept"), *fit.problem.basis.names(symbols if abridged else names)[1:]]
    short = [_cut(str(name), max(40, _KEY_LETTERS // len(names))) for name in names]
    key = ",   ".join(f"{symbol}: {name}" for symbol, name in zip(symbols, short, strict=True)) * abridged
    columns = {tr("Term"): [f"{subscript('θ', j)}  {term}" for j, term in enumerate(terms)]}
    if fit.settings.standardize:
        columns[tr("θ, standardised")] = [shown(value) for value in fit.trained_theta.tolist()]
    if fit.theta is not None:
        columns[tr("θ, own units")] = [brief(value) for value in fit.theta.tolist()]
    if len(terms) > _MOST_TABLE_ROWS:
        _many_parameters(pages, columns)
    else:
        _few_parameters(pages, fit, columns)
    pages.gap(4)
    if key:
        pages.paragraph(key, 10, theme.current().muted)
    if fit.why_no_standard_errors:
        pages.paragraph(fit.why_no_standard_errors, 10, theme.current().muted)


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _few_parameters(pages: Pages, fit: Fit, columns: dict[str, list[str]]) -> None:
    if found := fit.coefficients:
        columns[tr("Standard error")] = [brief(each.standard_error, 4) for each in found]
        columns["z"] = [shown(each.z, 2) for each in found]
        columns["p"] = ["< 0.0001" if each.p < 1e-4 else f"{each.p:.4f}" for each in found]
    pages.heading(tr("Parameters θ"), ROW * (len(fit.terms) + 1))
    shares = [2.2, *(0.7 if name in ("z", "p") else 1.2 for name in list(columns)[1:])]
    pages.table(list(columns), list(zip(*columns.values(), strict=True)), shares)


def _many_parameters(pages: Pages, columns: dict[str, list[str]]) -> None:
    rows = list(zip(*columns.values(), strict=True))
    tall, line, width = ceil(len(rows) / 3), 16, (WIDTH - _GUTTER) / 3
    pages.heading(tr("Parameters θ"), line * (tall + 1))
    area = pages.take(line * (tall + 1))
    for part in range(3):
        for number, cells in enumerate([tuple(columns), *rows[part * tall : (part + 1) * tall]]):
            box = QRectF(area.left() + part * (width + _GUTTER / 2), area.top() + number * line, width, line)
            pages.cells(box, cells, [1.15, 1.1, 1][: len(cells)], heading=not number, size=9)


def _update(pages: Pages, fit: Fit, step: WorkedStep) -> None:
    lines, count = WorkedLines(), min(len(step.old), _MOST_WORKED_LINES)
    lines.show_step(step)
    scale = 0.8
    height = lines.sizeHint().height() // len(step.old) * count
    lines.resize(round(WIDTH / scale), height)
    heading = tr("The update from iteration {now:,} to {next:,}", now=fit.iteration, next=fit.iteration + 1)
    pages.heading(heading, 70 + scale * height + ROW * (count < len(step.old)))
    pages.formula(rule_tex(fit, step), 16)
    paint_widget(pages.painter, lines, pages.take(scale * height))
    lines.deleteLater()
    if count < len(step.old):
        pages.gap(4)
        text = tr("The other {count} terms are updated in the same way.", count=len(step.old) - count)
        pages.paragraph(text, 10, theme.current().muted)
