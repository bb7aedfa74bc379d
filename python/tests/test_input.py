import pathlib
import re
import subprocess
import sys
import types

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from boards import CONFLICT, PUZZLE, SOLUTION, digits, pairs, strings

import sudoku_check as sc

FORMS = {
    **{dtype: lambda a, dtype=dtype: a.astype(dtype) for dtype in ("i1", "u1", "i2", ">i4", "u8", "f2", "f8")},
    "squares": lambda a: a.reshape(-1, 9, 9),
    "Fortran order": np.asfortranarray,
    "strided": lambda a: np.repeat(a, 2, axis=1)[:, ::2],
    "lists": lambda a: a.tolist(),
    "lists of rows": lambda a: a.reshape(-1, 9, 9).tolist(),
    "strings": strings,
    "array of strings": lambda a: np.array(strings(a)),
    "array of bytes": lambda a: np.array(strings(a), "S"),
    "pandas strings": lambda a: pd.Series(strings(a), index=range(len(a), 0, -1), name="x"),
    "pandas lists": lambda a: pa.array(a.tolist()).to_pandas(),
    "pandas lists of rows": lambda a: pa.array(a.reshape(-1, 9, 9).tolist()).to_pandas(),
    "pandas frame": lambda a: pd.DataFrame(a, index=range(len(a), 0, -1)),
    "Polars strings": lambda a: pl.Series("x", strings(a)),
    "Polars lists": lambda a: pl.Series("x", a.tolist()),
    "Polars lists of rows": lambda a: pl.Series("x", a.reshape(-1, 9, 9).tolist()),
    "Polars arrays": lambda a: pl.Series("x", a.reshape(-1, 9, 9)),
    "Polars frame": lambda a: pl.DataFrame(a, orient="row"),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form_is_checked_and_comes_back(form):
    puzzles, answers = pairs(1100, blanks=0.05)
    answers[[3, 1099], 0] = 0
    assert np.flatnonzero(~sc.check(form(puzzles), form(answers)).ok).tolist() == [3, 1099]
    assert "board 1099: wrong answer" in sc.check(puzzles, form(answers)).explain(1099)
    got, want = sc.solve(form(puzzles)), form(sc.solve(puzzles))
    assert type(got) is type(want)
    for attribute in ("shape", "dtype", "name"):
        assert getattr(got, attribute, None) == getattr(want, attribute, None)
    assert not isinstance(want, pd.Series | pd.DataFrame) or got.index.equals(want.index)
    assert sc.check(want, got)
    assert len(sc.check(form(puzzles)[:0], form(answers)[:0])) == len(sc.solve(form(puzzles)[:0])) == 0


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3), (4, 4), (5, 5)])
def test_one_board_alone(box):
    (puzzle,), (answer,) = pairs(1, box, blanks=0.3)
    size = box[0] * box[1]
    for form in (np.array, np.ndarray.tolist, lambda a: a.reshape(size, size), lambda a: a.reshape(size, size).tolist()):
        assert sc.check(form(puzzle), form(answer)).ok.tolist() == [True]
        solved = sc.solve(form(puzzle))
        assert (type(solved), np.shape(solved)) == (type(form(puzzle)), np.shape(form(puzzle)))
    assert sc.check(strings([puzzle])[0], sc.solve(strings([puzzle])[0])).ok.tolist() == [True]


def test_sixteen_rows_of_sixteen():
    assert len(sc.check(*pairs(16, (2, 2), blanks=0.2))) == 16
    sparse = np.zeros((16, 16), int)
    sparse[[0, 9], 0] = 1
    with pytest.raises(ValueError, match='box="4x4" or box="2x2"'):
        sc.check(sparse)
    assert sc.check(sparse, box="4x4").verdicts.tolist() == ["conflict"]
    assert sc.check(sparse, box=(2, 2)).ok.tolist() == [True] * 16


class Tensor:
    """What the package uses of torch's. As there, one with a gradient gives no array."""

    def __init__(self, array, detached=False):
        self.array, self.detached = array, detached

    def detach(self):
        return Tensor(self.array, True)

    def cpu(self):
        return self

    def numpy(self):
        assert self.detached
        return self.array

    def to(self, other):
        return Tensor(self.array.astype(other.array.dtype))


def test_tensors(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", types.SimpleNamespace(Tensor=Tensor, from_numpy=Tensor))
    puzzles = Tensor(digits(PUZZLE, CONFLICT))
    assert sc.check(puzzles, [Tensor(digits(SOLUTION)[0])] * 2).verdicts.tolist() == ["ok", "conflict"]
    assert sc.solve(puzzles).array[0].tolist() == digits(SOLUTION)[0].tolist()


def test_only_numpy_is_imported():
    script = "import sys, sudoku_check as sc; sc.solve([0] * 81); print({'torch', 'pandas', 'polars'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        *(("i8", value) for value in (10, 256, 260, -100, -2, -127, -252, 2**32 + 4, -(2**63))),
        *(("f8", value) for value in (np.nan, np.inf, 4.5, 260, -127, 1e300)),
        *[
            ("u1", 255),
            ("u1", 129),
            ("u1", 254),
            ("i1", -2),
            ("i1", -127),
            ("u8", 2**64 - 1),
            ("i2", 260),
            ("O", 2**70),
            ("O", pd.NA),
        ],
    ],
)
def test_a_cell_out_of_range_spoils_only_its_board(dtype, value):
    for column in range(2):
        for cell in (0, 2, 80):
            boards = [digits(*[board] * 3).astype(dtype) for board in (PUZZLE, SOLUTION)]
            boards[column][1, cell] = value
            for require in ("valid", "unique"):
                result = sc.check(*boards, require=require)
                assert result.verdicts.tolist() == ["ok", "malformed", "ok"]
                assert "want 1 to 9" in result.explain(1)


def test_the_commands_other_blanks():
    (puzzle,) = digits(PUZZLE)
    for blanked in (np.where(puzzle, puzzle, -1), [cell or None for cell in puzzle.tolist()], np.ma.masked_equal(puzzle, 0)):
        assert sc.check(blanked, SOLUTION, require="unique")


def test_a_missing_answer_is_no_pass():
    answers = [
        None,
        "",
        float("nan"),
        pd.NA,
        "I give up",
        7,
        SOLUTION[:40] + "\0" + SOLUTION[41:],
        "\ud800" + SOLUTION[1:],
        SOLUTION,
    ]
    assert sc.check([PUZZLE] * 9, answers).verdicts.tolist() == ["malformed"] * 8 + ["ok"]
    lists = [None, digits(SOLUTION)[0].tolist()]
    for column in (lists, pd.Series(lists), pl.Series(lists), pl.Series([None, SOLUTION]), pd.Series([None, SOLUTION])):
        assert sc.check([PUZZLE] * 2, column).verdicts.tolist() == ["malformed", "ok"]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (np.zeros((3, 81)), "unequal lengths: 2 and 3"),
        (np.zeros(81), "unequal lengths: 2 and 1"),
        (np.zeros((64, 80)), "answers has the shape (64, 80), want (N, 81) or (N, 9, 9)"),
        (np.zeros((2, 3, 27)), "answers has the shape (2, 3, 27), want"),
        (np.zeros((2, 36)), "the puzzles are 9x9, but the answers are 6x6"),
        ([[0] * 81, [0] * 80], "answers[1] has the shape (80,)"),
        (np.zeros((2, 81), bool), "the type bool"),
        (np.zeros((81, 9)), "pass answers.argmax(-1) + 1"),
        (np.zeros((2, 81, 9)), "pass answers.argmax(-1) + 1"),
        (np.zeros((2, 81, 11)), "pass answers.argmax(-1), with shifted_tokens=True"),
        (np.zeros((2, 9, 81)), "pass answers.argmax(1) + 1"),
        (np.zeros((2, 16, 9, 9)), "pass answers.argmax(1)"),
        (np.zeros((2, 9, 9, 10)), "pass answers.argmax(-1)"),
    ],
)
def test_a_wrong_shape_names_its_cause(answers, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        sc.check(digits(PUZZLE, PUZZLE), answers)
    assert sc.check(PUZZLE)


def test_what_is_no_batch():
    for given in (None, {"puzzle": PUZZLE}, pathlib.Path("train.csv")):
        with pytest.raises(TypeError, match="puzzles is"):
            sc.check(given)
