"""Each limit is refused by name, in a process that has too little memory to read past it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

FIXTURES = Path(__file__).with_name("fixtures")
CAPPED = """
import resource, sys
from pathlib import Path
from logreg_app.core.errors import InputError
from logreg_app.files.tables import load_dataset, workbook
cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + int(sys.argv[2]) * 10**6
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    load_dataset(Path(sys.argv[1]))
except InputError as error:
    print(error)
"""


def large_file(path):
    with path.open("wb") as file:
        file.truncate(200_000_001)


def large_archive(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book, book.open("a.xml", "w") as part:
        for _ in range(201):
            part.write(b" " * 10**6)


def far_xlsx_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = 1, 2
    book.save(path)


def far_ods_cell(path):
    far = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
        b'<table:table-row><table:table-cell table:number-columns-repeated="90"/>'
        b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>'
    )
    with zipfile.ZipFile(FIXTURES / "second_sheet.ods") as source, zipfile.ZipFile(path, "w") as book:
        for name in source.namelist():
            book.writestr(name, source.read(name).replace(b"</table:table>", far))


def repeated(line, times):
    return lambda path: path.write_bytes(line * times)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is on Linux's address space")
@pytest.mark.parametrize(
    ("write", "megabytes", "limit"),
    [
        (large_file, 50, "limit of 200 MB"),
        (large_archive, 50, "limit of 200 MB"),
        (far_xlsx_cell, 50, "row 1,048,576 and column 16,384"),
        (far_ods_cell, 50, "limit of 10,000,000 cells"),
        (repeated((FIXTURES / "far_cell.xls").read_bytes(), 1), 50, "limit of 10,000,000 cells"),
        (repeated(b"5,0\n6,1\n", 3_000_000), 100, "limit of 2,000,000"),
        (repeated(b"5,0\n", 2_000_001), 150, "limit of 2,000,000"),
        (repeated(b"5," * 59 + b"0\n", 850_000), 300, "limit of 50,000,000"),
        (repeated(b"5," * 499 + b"0\n", 30_000), 100, "limit of 100 terms"),
        (repeated(b"5,", 100_000), 100, "limit of 100 terms"),
        (repeated(b"5,", 10_000_000), 100, "limit of 1,048,576 characters"),
    ],
)
def test_limit(tmp_path, write, megabytes, limit):
    path = tmp_path / "table"
    write(path)
    command = [sys.executable, "-c", CAPPED, path, str(megabytes)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"})
    path.unlink()
    assert limit in run.stdout, run.stderr


def test_a_clean_csv_needs_no_heavy_imports():
    code = (
        "import sys, pathlib; from logreg_app.files.tables import load_dataset;"
        "load_dataset(pathlib.Path(sys.argv[1]));"
        "assert not {'clevercsv', 'python_calamine'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code, FIXTURES / "bom.csv"], check=True)
