import pickle
import subprocess
import sys

import numpy as np
import pytest
from boards import CONFLICT, PUZZLE, SOLUTION, UNSOLVABLE, command_verdicts, digits, pairs, strings

import sudoku_check as sc


def damaged(box, count):
    """Returns pairs with every kind of fault. The first are whole, so that the command sees what the columns are."""
    size, rng = box[0] * box[1], np.random.default_rng(2)
    puzzles, answers = pairs(count, box, blanks=0.45)
    for row in range(80, count):
        if (kind := row % 8) < 4:
            (puzzles, answers)[kind % 2][row, rng.integers(size * size)] = rng.integers(size + 2)
        elif kind == 4:
            puzzles[row] = [puzzles[row - 5], answers[row], 0 * answers[row]][row % 3]
        elif kind == 5:
            answers[row] = puzzles[row]
    return puzzles, answers


@pytest.mark.parametrize(
    ("box", "keywords", "expected"),
    [
        ((3, 3), {}, {"ok", "conflict", "wrong-answer", "malformed"}),
        ((3, 3), {"require": "solved"}, {"ok", "incomplete"}),
        ((3, 3), {"require": "solvable"}, {"ok", "unsolvable"}),
        ((3, 3), {"require": "unique"}, {"ok", "unsolvable", "multiple"}),
        ((3, 3), {"require": "unique", "budget": 3}, {"undecided"}),
        ((3, 3), {"require": "minimal"}, {"off-style"}),
        ((3, 3), {"match": "equivalent"}, {"ok", "duplicate"}),
        ((3, 3), {"rules": "diagonal"}, {"conflict"}),
        ((3, 3), {"box": "1x9"}, {"ok"}),
        ((2, 2), {"regions": "aaabcabbccdbcddd"}, {"conflict"}),
        ((2, 2), {"require": "unique"}, {"ok", "multiple"}),
        ((2, 3), {}, {"ok", "conflict"}),
        ((3, 2), {"box": "3x2"}, {"ok", "conflict"}),
        ((1, 7), {"box": "1x7"}, {"ok", "conflict"}),
        ((4, 4), {}, {"ok", "conflict"}),
        ((5, 5), {}, {"ok", "conflict"}),
    ],
)
def test_the_verdicts_are_the_commands(tmp_path, box, keywords, expected):
    puzzles, answers = damaged(box, 1500 if box == (3, 3) else 300)
    flags = [f"--{name}={value}" for name, value in keywords.items()]
    np.savez(tmp_path / "set.npz", puzzle=puzzles, solution=answers)
    lines = (f"{puzzle},{answer}\n" for puzzle, answer in zip(strings(puzzles), strings(answers), strict=True))
    (tmp_path / "set.csv").write_text("puzzle,solution\n" + "".join(lines))
    for name, given in (("set.npz", (puzzles, answers)), ("set.csv", (strings(puzzles), strings(answers)))):
        want = command_verdicts(tmp_path / name, *flags)
        result = sc.check(*given, **keywords)
        assert result.verdicts.tolist() == want
        assert result.ok.tolist() == [verdict == "ok" for verdict in want]
        assert expected <= set(want)
        for verdict in set(want):
            row = want.index(verdict)
            assert result.explain(row).startswith(f"board {row}: ")


def test_odd_strings_get_the_verdicts_of_lines(tmp_path):
    lines = [
        "12..34..2.4.4..1"[::-1],
        PUZZLE,
        PUZZLE[:80],
        "1" + "." * 35,
        " ".join(CONFLICT),
        PUZZLE.replace("0", "_"),
        "5３" + PUZZLE[2:],
    ]
    (tmp_path / "lines.txt").write_text("\n".join(lines), encoding="utf-8")
    result = sc.check(lines)
    assert result.verdicts.tolist() == command_verdicts(tmp_path / "lines.txt")
    assert result.explain(3).startswith("board 3: board has 36 cells, want 81")


def test_explain():
    puzzles = digits(PUZZLE, CONFLICT, PUZZLE, PUZZLE)
    puzzles[2, 1] = 256
    result = sc.check(puzzles, match="exact")
    assert result.explain(1).startswith("board 1: 8 appears twice in column 1: r1c1, r4c1\n")
    assert " 1 |[8] 3  . |" in repr(result.explain(np.int64(1)))
    assert result.explain(2) == 'board 2: r1c2 is "256", want 1 to 9 or a blank'
    assert result.explain(-1).startswith("board 3: duplicate: first at board 0\n")
    assert pickle.loads(pickle.dumps(result)).explain(1) == result.explain(1)
    with pytest.raises(IndexError):
        result.explain(4)
    puzzles[1] = 0
    with pytest.raises(ValueError, match="changed since"):
        result.explain(1)


def test_a_summary_and_a_truth_value():
    result = sc.check([PUZZLE, CONFLICT, "<b>\x1b[2J"])
    assert repr(result) == "3 boards: 1 ok, 1 conflict, 1 malformed"
    assert "<td>conflict</td><td>1</td><td>1</td>" in result._repr_html_()
    assert "<b>" not in result._repr_html_() and "\x1b" not in result.explain(2)
    assert [bool(each) for each in (result, sc.check([]), sc.check(PUZZLE))] == [False, False, True]


def test_keywords():
    puzzles, answers = pairs(3, (3, 2))
    assert sc.check(puzzles, answers, box=(3, 2)) and not sc.check(puzzles, answers)
    rows = np.repeat(np.arange(6), 6).reshape(6, 6)
    assert sc.check(puzzles, answers, regions=rows) and not sc.check(puzzles, answers, regions=rows, rules=["diagonal"])
    assert sc.solve("ab..cd..b.d.d..a", symbols="abcd") == "abcdcdabbadcdcba"
    for keywords, message in [
        ({"require": "uniq"}, "want valid, solvable"),
        ({"box": "3x3"}, 'the boards are 6x6, but box="3x3" makes them 9x9'),
        ({"rules": "killer"}, "killer"),
        ({"regions": "ab"}, "regions"),
    ]:
        with pytest.raises(ValueError, match=message):
            sc.check(puzzles[:0], **keywords)


def test_shifted_tokens():
    puzzles, answers = digits(PUZZLE, PUZZLE, PUZZLE, UNSOLVABLE) + 1, digits(*[SOLUTION] * 4) + 1
    answers[1, 2], answers[2, 2] = 0, 1
    want = ["ok", "malformed", "wrong-answer", "wrong-answer"]
    assert sc.check(puzzles, answers, shifted_tokens=True).verdicts.tolist() == want
    assert sc.solve(puzzles, shifted_tokens=True)[2:].tolist() == [answers[0].tolist(), [0] * 81]
    assert not sc.check(puzzles, answers).ok.any()


@pytest.mark.parametrize("box", [(2, 2), (3, 3), (3, 4), (4, 4)])
def test_solve(box):
    puzzles, _ = pairs(2500 if box == (3, 3) else 20, box, blanks=0.4)
    assert sc.check(puzzles, sc.solve(puzzles))
    assert sc.check(puzzles, sc.solve(strings(puzzles)))


def test_a_board_with_no_solution():
    boards = [UNSOLVABLE, CONFLICT, PUZZLE]
    assert sc.solve([*boards, "123"]) == ["", "", SOLUTION, ""]
    assert sc.solve(digits(*boards)).tolist() == digits("0" * 81, "0" * 81, SOLUTION).tolist()


def test_matches():
    train, _ = pairs(3000)
    disguised = np.array([0, 9, 8, 7, 6, 5, 4, 3, 2, 1])[train.reshape(-1, 9, 9).transpose(0, 2, 1)]
    test = np.stack([disguised[2999], digits(PUZZLE).reshape(9, 9), train[7].reshape(9, 9)])
    assert sc.matches(test, against=train).tolist() == [2999, -1, 7]
    assert sc.matches(test, against=strings(train), match="exact").tolist() == [-1, -1, 7]
    assert sc.matches(disguised, against=train).tolist() == list(range(3000))
    assert sc.matches([SOLUTION], against=[CONFLICT, PUZZLE], match="solution").tolist() == [1]
    assert sc.matches([PUZZLE, PUZZLE], against=[]).tolist() == [-1, -1]


def test_a_match_that_could_be_missed_is_told():
    with pytest.raises(ValueError, match=r"against\[1\] is malformed"):
        sc.matches([PUZZLE], against=[CONFLICT, PUZZLE[1:]])
    with pytest.warns(UserWarning, match=r"boards\[0\]"):
        assert sc.matches([PUZZLE[1:], PUZZLE], against=[PUZZLE]).tolist() == [-1, 0]
    with pytest.raises(ValueError, match="only under the plain rules"):
        sc.matches([PUZZLE], against=[PUZZLE], rules="diagonal")


MILLION = """
import resource, numpy as np, sudoku_check as sc
def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
boards = np.empty((1_000_000, 81), np.uint8)
boards[:] = np.frombuffer(b"%s", np.uint8) - 48
sc.check(boards[0])
before = peak()
assert (sc.check(boards, require="unique").verdicts == "ok").all()
child = open(f"/proc/{sc._bridge.child._process.pid}/status").read().split("VmHWM:")[1].split()[0]
print((peak() - before + int(child) * 1024) / boards.nbytes)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_million_boards_need_less_than_their_own_memory_again():
    assert float(subprocess.check_output([sys.executable, "-c", MILLION % PUZZLE])) < 1
