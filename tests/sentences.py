"""Finds every sentence that the source asks to have translated."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "logreg_app"


def calls():
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("msg", "tr"):
                yield path, node


def sentences():
    """Each English sentence, with the first file that has it."""
    found = {}
    for path, call in calls():
        if isinstance(call.args[0], ast.Constant):
            found.setdefault(call.args[0].value, path)
    return found
