"""The label, class 1 and the features."""

import pytest

from logreg_app.files.tables import Choices, Unclear, parse_text, suggest, to_dataset

PEOPLE = parse_text(
    "id,name,sex,age,grade,passed\n1,Al,M,20,a,Yes\n2,Bo,F,21,b,no\n3,Cy,m,NA,c,yes \n4,Di,F,25,a,NO\n5,Ed,-,27,b,no\n"
)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("CLASS,a,y\n0,1,0\n1,2,1\n1,3,0", "CLASS"),
        ("标签,a,b\n0,1,0\n1,2,1\n1,3,0", "标签"),
        ("Y,a,b\n0,1,0\n1,2,1\n1,3,0", "Y"),
        ("x,y,c\n0,1,0\n1,2,1\n1,3,0", "c"),
        ("admit,a,b\n0,1,4\n1,2,5\n1,3,6", "admit"),
    ],
)
def test_the_label(text, label):
    assert to_dataset(parse_text(text)).label == label


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,c\n0,0,4\n1,1,5\n1,0,6", "could be the label: a, b"),
        ("label,class,c\n0,0,4\n1,1,5\n1,0,6", "could be the label: label, class"),
        ("a,kind\n1,x\n2,y\n3,z", "“kind”, holds x, y, z"),
        ("a,class\n1,x\n2,y\n3,z", "3 classes"),
    ],
)
def test_an_unclear_label_is_a_question(text, cause):
    table = parse_text(text)
    with pytest.raises(Unclear, match=cause) as caught:
        to_dataset(table)
    assert set(caught.value.options) == {"--label", "--positive"}
    assert suggest(table).positive is None


def test_the_table_describes_its_columns():
    described = [(column.name, column.numeric, column.usable, column.values) for column in PEOPLE.columns]
    assert described[2:] == [
        ("sex", False, True, ("M", "F")),
        ("age", True, True, ("20", "21", "25", "27")),
        ("grade", False, False, ("a", "b", "c")),
        ("passed", False, True, ("Yes", "no")),
    ]
    assert (PEOPLE.row_count, PEOPLE.has_header, PEOPLE.preview[2]) == (5, True, ("3", "Cy", "m", "NA", "c", "yes"))


def test_suggestions():
    assert suggest(PEOPLE) == Choices("passed", "Yes", ("age",))
    assert suggest(PEOPLE, Choices(label=5)) == Choices("grade", None, ("age",))
    assert suggest(PEOPLE, Choices(label="absent")) == Choices()
    assert suggest(PEOPLE, Choices(positive="NO", features=(3,))) == Choices("passed", "no", ("sex",))


def test_skipped_columns_are_named_with_the_reason():
    note = to_dataset(PEOPLE).notes[1]
    assert (note.code, note.remedy.action) == ("columns_skipped", "chooseColumns")
    assert "(4): “id” (row numbers), “name” (text)" in note.message


def test_chosen_features_and_their_missing_cells():
    data = to_dataset(PEOPLE, Choices(features=("Sex", "1")))
    assert (data.features, data.x.tolist()) == (("sex", "id"), [[1, 1], [0, 2], [1, 3], [0, 4]])
    assert [note.code for note in data.notes] == ["rows_skipped"]


def test_one_class_against_the_rest():
    data = to_dataset(PEOPLE, Choices(label="grade", positive="B"))
    assert (data.classes, data.y.tolist()) == (("not b", "b"), [0, 1, 0, 1])
    assert to_dataset(PEOPLE, Choices("age", "21.0", ("id",))).y.tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("heading", "cells", "is_feature"),
    [("PassengerId", "123", False), ("", "312", False), ("id", "112", True), ("GRID", "123", True), ("a", "123", True)],
)
def test_row_numbers(heading, cells, is_feature):
    text = f"{heading},b,y\n" + "".join(f"{cell},{i}.5,{i % 2}\n" for i, cell in enumerate(cells))
    assert len(to_dataset(parse_text(text)).features) == 1 + is_feature


@pytest.mark.parametrize(("zero", "one"), [("-", "+"), ("Mild", "None"), ("无", "有")])
def test_classes_that_look_like_gaps(zero, one):
    data = to_dataset(parse_text(f"a,y\n1,{zero}\n2,{one}\n3,NA\n4,{zero}\n"))
    assert (data.classes, data.y.tolist()) == ((zero, one), [0, 1, 0])


@pytest.mark.parametrize(("name", "y"), [("0", False), ("1", True), ("no", False), ("cat", True)])
def test_one_class(name, y):
    assert to_dataset(parse_text(f"a,label\n1,{name}\n2,{name}\n")).y.tolist() == [y, y]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (Choices(label=7), "no column “7”"),
        (Choices(positive="maybe"), "No sample has the class “maybe”"),
        (Choices(features=("name",)), "“name” cannot be a feature"),
        (Choices(features=()), "No feature"),
        (Choices(label="passed", features=("passed",)), "both the label and a feature"),
    ],
)
def test_choices_that_do_not_fit(choices, cause):
    with pytest.raises(Unclear, match=cause):
        to_dataset(PEOPLE, choices)


def test_a_table_with_too_many_columns_can_be_narrowed():
    table = parse_text("\n".join(",".join([f"{i}.5"] * 150 + [str(i % 2)]) for i in range(5)))
    with pytest.raises(Unclear, match="limit of 100 terms"):
        to_dataset(table)
    assert to_dataset(table, Choices(features=(1, 2))).x.shape == (5, 2)
