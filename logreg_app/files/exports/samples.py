"""The samples as CSV that reads back, with no options, to the same samples and the same class 1."""

from pathlib import Path

from logreg_app.core.dataset import Dataset
from logreg_app.files.atomic import replacing
from logreg_app.files.exports.sheets import BOM, chunks, encoded, number_lines, text_cell


def write_samples(path: Path, dataset: Dataset) -> None:
    header = [str(name) for name in (*dataset.features, dataset.label)]
    endings = [encoded(f",{text_cell(str(name))}\n") for name in dataset.classes]
    with replacing(path) as stream:
        stream.write(encoded(BOM + ",".join(map(text_cell, header)) + "\n"))
        for rows in chunks(len(dataset), len(header)):
            lines = zip(number_lines(dataset.x[rows]).splitlines(), dataset.y[rows].tolist(), strict=True)
            stream.write(b"".join([line + endings[y] for line, y in lines]))
