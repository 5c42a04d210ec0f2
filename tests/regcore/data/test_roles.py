import numpy as np
import pandas as pd
import pytest

from regcore import InputError
from regcore.data.roles import Columns


def table_of(*names):
    return Columns(pd.DataFrame({name: [0.1 * k, 0.5, 0.25] for k, name in enumerate(names)}))


@pytest.mark.parametrize(
    ("names", "inputs", "target", "sds"),
    [
        (["ID", "a", "b"], ["a"], "b", [None, None]),
        (["Y", "a", "b"], ["a", "b"], "Y", [None, None, None]),
        (["x", "sx", "y", "sy", "rho"], ["x"], "y", ["sx", "sy"]),
        (["U (V)", "I (mA)", "u(U)", "I err"], ["U (V)"], "I (mA)", ["u(U)", "I err"]),
        (["Rb/Sr", "±", "Sr/Sr", "± (2)"], ["Rb/Sr"], "Sr/Sr", ["±", "± (2)"]),
        (["mean radius", "radius error", "y"], ["mean radius", "radius error"], "y", [None] * 3),
        (["x", "y", "w_x", "w_y"], ["x"], "y", ["w_x", "w_y"]),
        (["a", "a sd", "b", "b sd", "depth"], ["a", "depth"], "b", ["a sd", None, "b sd"]),
    ],
)
def test_the_target_its_inputs_and_their_uncertainties_are_guessed(names, inputs, target, sds):
    table = table_of(*names)
    assert (table.target, table.inputs(target)) == (target, inputs)
    stated = {name: each.column for name, each in table.pairing.stated.items()}
    assert [stated.get(name) for name in [*inputs, target]] == sds


def test_every_kind_of_column_gets_its_role_and_a_reason_to_be_left_out():
    i = np.arange(60)
    frame = pd.DataFrame(
        {
            "ID": i,
            "name": [f"n{k}" for k in i],
            "Patient": i // 4,
            "visit": pd.date_range("2024-01-01", periods=60),
            "site": np.resize(["a", "b", "c"], 60),
            "smoker": i % 3 == 0,
            "dose": np.sin(i),
            "dose sd": 0.1 + i / 100,
            "lab": 7.0,
            "rare": np.where(i < 9, i, np.nan),
            "blank": np.nan,
            "y": np.cos(i),
        }
    )
    table = Columns(frame)
    assert list(table.roles.values()) == [
        *("identifier", "identifier", "group", "time", "category", "category"),
        *("number", "uncertainty", "number", "number", "unused", "number"),
    ]
    assert table.inputs("y") == ["dose", "site", "smoker"]
    assert [table.why_unused(name) for name in ("name", "lab", "rare", "blank", "dose")] == [
        *("taken for an identifier", "constant", "mostly gaps", "empty", "not chosen")
    ]
    assert Columns(frame, {"ID": "number", "site": "unused"}).inputs("y") == [
        "ID",
        "dose",
        "smoker",
    ]


def test_a_shuffled_row_index_is_an_identifier_only_under_a_real_header():
    frame = pd.DataFrame({"column 1": [7, 2, 5], "a": [0.1, 0.5, 0.2], "b": [3.0, 1.5, 2.0]})
    assert Columns(frame).inputs("b") == ["a"]
    assert Columns(frame.rename(columns={"a": "column 2"})).inputs("b") == ["column 1", "column 2"]


def test_a_given_time_comes_before_a_guessed_one():
    frame = pd.DataFrame({"t": [1, 2, 3], "run": [3, 1, 2], "y": [0.1, 0.5, 0.2]})
    assert Columns(frame, {"run": "time"}).time == "run"


def test_a_few_words_are_likelier_classes_than_a_last_column_of_many_numbers():
    frame = pd.DataFrame({"finding": np.resize([*"abc"], 90), "age": 20 + np.arange(90) % 30})
    assert Columns(frame).class_columns[0] == "finding"
    assert Columns(frame.assign(grade=np.arange(90) % 5)).class_columns[0] == "grade"


def test_a_number_is_a_time_only_if_its_values_mostly_differ():
    frame = pd.DataFrame({"hour": np.arange(48) % 24, "t": np.arange(48), "y": np.ones(48)})
    assert Columns(frame).time == "t" and Columns(frame.drop(columns="t")).time is None


@pytest.mark.parametrize(
    ("frame", "roles", "words"),
    [
        (np.ones((3, 2)), None, "must be a DataFrame"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), None, "Two columns"),
        (pd.DataFrame({"a": [1]}), {"b": "number"}, "no column called “b”"),
        (pd.DataFrame({"a": [1]}), {"a": "feature"}, "must be one of"),
    ],
)
def test_what_cannot_be_examined_is_refused(frame, roles, words):
    with pytest.raises(InputError, match=words):
        Columns(frame, roles)
