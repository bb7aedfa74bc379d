import numpy as np
import pandas as pd
import pytest
from boards import CONFLICT, PUZZLE, SOLUTION, command_verdicts, digits, pairs, strings

import sudoku_check as sc


def test_parquet(tmp_path, monkeypatch):
    puzzles, answers = pairs(3000)
    ids = [f'é"{n}' for n in range(3000)]
    pd.DataFrame({"id": ids, "puzzle": strings(puzzles), "solution": answers.tolist()}).to_parquet(tmp_path / "set.parquet")
    sc.check(PUZZLE)  # the child starts in another folder
    monkeypatch.chdir(tmp_path)
    data = sc.load("set.parquet")
    assert (data.puzzles == puzzles).all() and (data.answers == answers).all() and type(data.answers) is np.ndarray
    assert (len(data), data.ids.tolist(), data.errors) == (3000, ids, {})
    assert sc.load("set.parquet", answer_field="none").answers is None


def test_shifted_arrays_in_a_folder(tmp_path):
    puzzles, answers = pairs(50)
    np.save(tmp_path / "all__inputs.npy", puzzles + 1)
    np.save(tmp_path / "all__labels.npy", answers + 1)
    data = sc.load(tmp_path, shifted_tokens=True)
    assert (data.puzzles == puzzles).all() and (data.answers == answers).all() and data.ids is None
    with pytest.raises(ValueError, match="shifted-tokens"):
        sc.load(tmp_path)


def test_damage_and_gaps_keep_their_places(tmp_path):
    rows = [
        f"a,{PUZZLE[1:]},{SOLUTION}",
        f",{PUZZLE},",
        f"c,{PUZZLE},{SOLUTION}",
        f"d,{PUZZLE},{SOLUTION[::-1]}",
        f",{CONFLICT},",
    ]
    (path := tmp_path / "set.csv").write_text("\n".join(["id,puzzle,solution", *rows]))
    with pytest.warns(UserWarning, match="set.csv:2:3: board has 80 cells"):
        data = sc.load(path)
    assert (data.ids.tolist(), list(data.errors)) == (["a", "", "c", "d", ""], [0])
    result = sc.check(data.puzzles.astype(np.int8), data.answers)
    assert result.verdicts.tolist() == command_verdicts(path) == ["malformed", "ok", "ok", "wrong-answer", "conflict"]
    assert result.explain(1).startswith("board 1: ok")


def test_solutions_at_the_back_are_checked(tmp_path):
    puzzles, answers = pairs(3)
    answers[2, np.argmin(puzzles[2])] = answers[2, np.argmax(puzzles[2])]
    lines = ["Puzzles", *strings(puzzles), "Solutions", *strings(answers)]
    (path := tmp_path / "book.txt").write_text("\n".join(lines))
    data = sc.load(path)
    assert sc.check(data.puzzles, data.answers).verdicts.tolist() == command_verdicts(path) == ["ok"] * 5 + ["wrong-answer"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("no board here", "set.txt: no board found"),
        (f"variant,puzzle\ndiagonal,{PUZZLE}", 'set.txt:2:1: .*pass rules="diagonal"'),
        (f"variant,puzzle\nkiller,{PUZZLE}", "killer"),
        (f"box,puzzle\n3x2,{'1' + '.' * 35}", 'pass box="3x2"'),
        (f"12..34..2.4.4..1\n{PUZZLE}", "one size"),
    ],
)
def test_what_the_arrays_would_lose_is_refused(tmp_path, text, message):
    (tmp_path / "set.txt").write_text(text)
    with pytest.raises(ValueError, match=message):
        sc.load(tmp_path / "set.txt")


def test_rules_that_are_named_are_accepted(tmp_path):
    (tmp_path / "set.csv").write_text(f"variant,puzzle\ndiagonal,{PUZZLE}")
    assert sc.load(tmp_path / "set.csv", rules="diagonal").puzzles.tolist() == digits(PUZZLE).tolist()
    with pytest.raises(FileNotFoundError):
        sc.load(tmp_path / "absent")
