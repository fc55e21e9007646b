import ast
from collections import defaultdict
from string import Formatter

import polib
from fontTools.ttLib import TTFont

from logreg_app.about import RESOURCES
from logreg_app.text import Text, catalogue, msg, set_language, tr
from tests.sentences import PACKAGE, calls, sentences


def placeholders(template):
    return {(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None}


def test_every_sentence_is_a_literal():
    assert [(path.name, call.lineno) for path, call in calls() if not isinstance(call.args[0], ast.Constant)] == []


def test_every_sentence_is_translated_and_none_is_left_over():
    chinese = catalogue("zh")
    assert [sentence for sentence in sentences() if not chinese.get(sentence)] == []
    assert sorted(set(chinese) - set(sentences())) == []


def test_no_sentence_is_translated_twice():
    files = defaultdict(list)
    for path in (RESOURCES / "translations" / "zh").glob("*.po"):
        for entry in polib.pofile(str(path)):
            files[entry.msgid].append(path.name)
    assert {sentence: names for sentence, names in files.items() if len(names) > 1} == {}


def test_both_languages_take_the_values_that_are_given():
    for path, call in calls():
        if call.keywords and all(keyword.arg for keyword in call.keywords):
            english = call.args[0].value
            assert {name for name, _ in placeholders(english)} == {keyword.arg for keyword in call.keywords}, path
            assert placeholders(catalogue("zh")[english]) == placeholders(english)


def test_the_bundled_fonts_have_every_character():
    texts = list(catalogue("zh").values())
    texts += [path.read_text(encoding="utf-8") for path in RESOURCES.rglob("*.toml")]
    # The reader and the label rules list what they accept in users' files, which we never show.
    shown = [path for path in PACKAGE.rglob("*.py") if "tables" not in path.parts and path.name != "labels.py"]
    for path in shown:
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        strings = [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
        texts += [node.value for node in strings if node not in docstrings]
    texts += sentences()
    drawn = set()
    for path in (RESOURCES / "fonts").glob("*-Regular.*"):
        with TTFont(path) as font:
            drawn |= set(map(chr, font.getBestCmap()))
    assert {character for text in texts for character in text if character.isprintable()} - drawn == set()


def test_a_sentence_follows_the_language_and_keeps_users_words_as_text():
    sentence = msg("Leave out {names}", names=("{a}", msg("width")))
    assert str(sentence) == "Leave out {a}, width"
    set_language("zh")
    assert str(sentence) == "去掉{a}、宽"
    assert tr("Step") == "单步"
    assert str(Text.written({"en": "{only}"})) == "{only}"
