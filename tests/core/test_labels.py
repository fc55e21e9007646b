import numpy as np
import pandas as pd
import pytest

from logreg_app.core.errors import InputError
from logreg_app.core.labels import binary_labels, class_one, name_classes


@pytest.mark.parametrize(
    ("zero", "one"),
    [
        ("0", "1"),
        ("-1", "1"),
        ("9", "10"),
        ("False", "TRUE"),
        ("no", "Yes"),
        ("否", "是"),
        ("portrait", "landscape"),
        ("纵向", "横向"),
        ("阴性", "阳性"),
        ("-", "+"),
        ("not admitted", "Admitted"),
        ("non-spam", "spam"),
        ("unhealthy", "healthy"),
        ("not yes", "yes"),
        ("not no", "no"),
        ("不及格", "及格"),
        ("未录取", "录取"),
        ("未录取", "已录取"),
        ("非会员", "会员"),
        ("无效", "有效"),
        ("考试未及格", "考试及格"),
        ("female", "male"),
        ("cat", "Dog"),
    ],
)
def test_class_one_does_not_depend_on_order(zero, one):
    assert class_one(zero, one) == class_one(one, zero) == one


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (np.array([True, False, True]), ("False", "True")),
        (np.array([1.0, -0.0, 1.0]), ("0", "1")),
        (np.array([0.7, 0.1, 0.7], dtype=np.float32), ("0.1", "0.7")),
        (np.array([2, 1, 2], dtype=np.uint8), ("1", "2")),
        (np.array(["Yes", "no", " yes "]), ("no", "Yes")),
        (np.array([b"b", b"a", b"b"]), ("a", "b")),
        (np.array([10, "9", "10.0"], dtype=object), ("9", "10")),
    ],
)
def test_labels_of_any_type(labels, classes):
    y, names = binary_labels(labels)
    assert (y.tolist(), names) == ([True, False, True], classes)


@pytest.mark.parametrize(
    ("labels", "positive", "y", "classes"),
    [
        ([0, 1, 1], 0, [1, 0, 0], ("1", "0")),
        ([1.0, 2.0, 3.0], "2", [0, 1, 0], ("not 2", "2")),
        (["a", "b", "c"], "B", [0, 1, 0], ("not b", "b")),
        ([True, False], 0, [0, 1], ("True", "False")),
        ([0, 1, 2], 1, [0, 1, 0], ("not 1", "1")),
    ],
)
def test_positive_sets_one_against_the_rest(labels, positive, y, classes):
    flags, names = binary_labels(np.array(labels), positive)
    assert (flags.tolist(), names) == (y, classes)


@pytest.mark.parametrize(
    ("labels", "positive", "cause"),
    [
        ([0.0, np.nan, 1.0], None, "sample 2 is missing"),
        (["a", "b", None], None, "sample 3 is missing"),
        (np.array(["a", np.nan, "b"], dtype=object), None, "sample 2 is missing"),
        (np.array(["a", pd.NA, "b"], dtype=object), None, "sample 2 is missing"),
        (np.ma.array([0, 1, 1], mask=[0, 0, 1]), None, "sample 3 is missing"),
        (np.array([{}, {}]), None, "single number"),
        ([], None, "no labels"),
        ([1, 1], None, "only one class"),
        (["a", "A"], "a", "only one class"),
        ([1, 2, 3], None, "3 classes"),
        ([0, 1], 5, "No sample has the class “5”"),
    ],
)
def test_refusals_name_the_cause(labels, positive, cause):
    with pytest.raises(InputError, match=cause):
        binary_labels(np.asanyarray(labels), positive)


@pytest.mark.parametrize(("name", "classes"), [("0", ("0", "1")), ("1", ("0", "1")), ("cat", ("not cat", "cat"))])
def test_a_lone_class_is_given_an_opposite(name, classes):
    assert name_classes([name]) == classes
