"""`logreg-fit`: trains on a table, without Qt, and prints the parameters document."""

import argparse
import io
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import NoReturn

from logreg_app.about import __version__
from logreg_app.core.digits import typed
from logreg_app.core.errors import InputError
from logreg_app.core.fit import fit_dataset
from logreg_app.core.progress import watched
from logreg_app.core.settings import METHODS, Settings, Start
from logreg_app.files.parameters import parameters_json
from logreg_app.files.tables import Choices, Unclear, load_dataset
from logreg_app.text import LANGUAGES, msg, set_language, tr


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="logreg-fit",
        description=tr("Train logistic regression on a table and print the parameters as JSON."),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help=tr("a CSV, TSV, text or spreadsheet file"))
    add("--lang", choices=LANGUAGES, help=tr("the language of messages"))
    add("--version", action="version", version=__version__)

    add = parser.add_argument_group(tr("reading the table")).add_argument
    add("--label", metavar="COL", help=tr("the label column: a name, or a position from 1"))
    add("--positive", metavar="VALUE", help=tr("the label value that is class 1"))
    add("--features", type=_names, metavar="A,B", help=tr("the feature columns"))
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook"))
    add("--encoding", metavar="NAME", help=tr("the encoding of a text file"))
    add("--header", action=argparse.BooleanOptionalAction, help=tr("whether the first row holds names"))
    add("--decimal", choices=(".", ","), metavar="MARK", help=tr("the decimal mark: . or ,"))

    add = parser.add_argument_group(tr("training")).add_argument
    add("--method", choices=METHODS, help=tr("the update rule (default: ascent)"))
    add("--eta", type=float, metavar="X", help=tr("the learning rate (default: automatic)"))
    add("--iterations", type=int, metavar="N", help=tr("run exactly this many (default: until converged)"))
    add("--batch-size", type=int, metavar="B", help=tr("samples in each sgd step (default: 1)"))
    add("--seed", type=int, metavar="S", help=tr("for shuffles, the hold-out and a random start (default: 0)"))
    add("--start", type=_start, metavar="A,B,C", help=tr("the first θ, or “random” (default: zeros)"))
    add("--no-standardize", dest="standardize", action="store_false", help=tr("train in the data’s own units"))
    add("--degree", type=int, metavar="D", help=tr("polynomial terms up to this degree, 1 to 6"))
    add("--l2", type=float, metavar="X", help=tr("the strength λ of an L2 penalty"))
    add("--holdout", type=float, metavar="SHARE", help=tr("the share of each class to keep out of training"))
    add("--threshold", type=float, default=0.5, metavar="T", help=tr("predict class 1 from this f (default: 0.5)"))

    add = parser.add_argument_group(tr("output")).add_argument
    add("--history", type=Path, metavar="FILE", help=tr("write log L and θ at every iteration, as CSV"))
    add("--samples", type=Path, metavar="FILE", help=tr("write the samples as they were read, as CSV"))
    add(
        "-o", "--output", type=Path, metavar="FILE", help=tr("write the result here: .json, .csv, .tex, .py or .logreg")
    )
    return parser


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in re.split("[,，]", text))


def _start(text: str) -> Start:
    if text in ("random", "zeros"):
        return "random" if text == "random" else "zeros"
    values = [typed(part) for part in _names(text)]
    if None in values:
        raise argparse.ArgumentTypeError(tr("“{text}” is neither “random” nor numbers between commas", text=text))
    return tuple(value for value in values if value is not None)


def _joined(arguments: Sequence[str]) -> list[str]:
    """argparse takes `-1,2,3` for an option, unless it is joined to its own by `=`."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.match(r"-[\d.]", argument) and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


class _Progress:
    """One line on a terminal, once the work has gone on for a second."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1
        self._width = 0

    def __call__(self, fraction: float | None) -> None:
        if time.monotonic() >= self._due and sys.stderr.isatty():
            self._due = time.monotonic() + 0.2
            self._write(tr("Working…") + ("" if fraction is None else f" {fraction:.1%}"))

    def _write(self, line: str) -> None:
        print(f"\r{' ' * self._width}\r{line}", end="", file=sys.stderr, flush=True)
        self._width = 2 * len(line)

    def clear(self) -> None:
        if self._width:
            self._write("")


def _run(options: argparse.Namespace, progress: _Progress) -> None:
    given = {name: value for name, value in vars(options).items() if value is not None}
    settings = Settings(**{field.name: given[field.name] for field in fields(Settings) if field.name in given})
    choices = Choices(**{field.name: given[field.name] for field in fields(Choices) if field.name in given})
    outputs = [path for path in (options.output, options.history, options.samples) if path]
    if len({path.resolve() for path in (options.file, *outputs)}) <= len(outputs):
        raise InputError(msg("The input and each output must be different files, so that none is overwritten."))
    if outputs:
        from logreg_app.files import exports

        write_result = exports.writer_for(options.output) if options.output else None

    fit = fit_dataset(load_dataset(options.file, choices), settings, options.iterations, options.threshold)
    if options.history:
        exports.write_history(options.history, [fit.history])
    if options.samples:
        exports.write_samples(options.samples, fit.dataset)
    if options.output and write_result:
        write_result(options.output, fit)
    document = "" if options.output else parameters_json(fit)
    progress.clear()
    for diagnosis in fit.diagnoses:
        print(f"{diagnosis.code}: {diagnosis.message}", file=sys.stderr)
    sys.stdout.write(document)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _joined(sys.argv[1:] if arguments is None else arguments)
    early = _Parser(prog="logreg-fit", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES, default="en")
    set_language(early.parse_known_args(arguments)[0].lang)
    options = _parser().parse_args(arguments)
    progress = _Progress()
    try:
        with watched(progress):
            _run(options, progress)
    except InputError as error:
        progress.clear()
        hint = " " + tr("Use {options}.", options=error.options) if isinstance(error, Unclear) else ""
        print(f"logreg-fit: {error}{hint}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        progress.clear()
        return 130
    return 0
