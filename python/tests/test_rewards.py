import array
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sudoku_check as sc
from sudoku_check import Grader
from sudoku_check._rewards import _shared

PUZZLE = "12..34..2.4.4..1"
KEY = "1234341221434321"
RIGHT = "<answer>1234 3412 2143 4321</answer>"
NEARLY = "<answer>1234 3412 2143 4..1</answer>"


@pytest.fixture
def grader():
    grader = Grader()
    grader.grade(PUZZLE, RIGHT)
    yield grader
    grader.close()


def keeps_order(period, count=500, grader=_shared):
    want = [float(i % period == 0) for i in range(count)]
    rewards = grader.grade_batch([PUZZLE] * count, [RIGHT if score else NEARLY for score in want])
    return [reward.score for reward in rewards] == want


def test_fields(grader):
    assert grader.grade(PUZZLE, NEARLY) == (0, 0.75, "incomplete", "", "")
    assert grader.grade(array.array("b", [int(c) for c in PUZZLE.replace(".", "0")]), RIGHT).score == 1
    assert grader.grade_batch([], []) == []
    with pytest.raises(ValueError, match="shorter"):
        grader.grade_batch([PUZZLE], [])


def test_other_rules(grader):
    sparse = "12" + "." * 14
    assert grader.grade(sparse, RIGHT, variant="X").outcome == "conflict"
    assert Grader("--rules", "diagonal").grade(sparse, RIGHT).outcome == "conflict"
    with pytest.warns(UserWarning, match="killer"):
        assert sc.sudoku_reward([PUZZLE] * 2, [RIGHT] * 2, variant=["killer", None]) == [0, 1]
    truths = [sparse, sparse, {"board": sparse, "variant": "X"}]
    scores = sc.compute_score_batch([""] * 3, [RIGHT] * 3, truths, [None, {"type": "X"}, {"variant": None}])
    assert [score["score"] for score in scores] == [1, 0, 0]


def test_odd_responses_keep_their_places(grader):
    rewards = grader.grade_batch([PUZZLE] * 5, [None, "\ud800\n\u2028\x00" + RIGHT, "x" * (17 << 20), float("nan"), RIGHT])
    assert [(r.score, bool(r.error)) for r in rewards] == [(0, True), (1, False), (0, True), (0, True), (1, False)]


def test_threads():
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(keeps_order, range(2, 50)))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forks_while_a_thread_grades():
    assert keeps_order(2)
    process = _shared._child._process
    with ThreadPoolExecutor(1) as threads:
        busy = threads.submit(keeps_order, 5, 30_000)
        while not _shared._child._lock.locked() and not busy.done():
            pass
        with multiprocessing.get_context("fork").Pool(3) as pool:
            assert all(pool.map(keeps_order, range(2, 14)))
        assert busy.result()
    assert _shared._child._process is process


def test_a_process_killed_between_batches(grader):
    for period in range(2, 8):
        grader._child._process.kill()
        assert keeps_order(period, 5, grader)


def at_third_read(process, action):
    read, calls = process.stdout.read, []

    def counted(size):
        calls.append(size)
        if len(calls) == 3:
            action()
        return read(size)

    process.stdout.read = counted


def test_a_process_killed_within_a_batch_larger_than_both_pipes(grader):
    process = grader._child._process
    at_third_read(process, process.kill)
    assert keeps_order(7, 30_000, grader)
    assert grader._child._process is not process


def test_an_interrupt_leaves_no_replies_behind(grader):
    threads = set(threading.enumerate())
    at_third_read(grader._child._process, lambda: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        keeps_order(1, 30_000, grader)
    assert keeps_order(3, 10, grader)
    assert set(threading.enumerate()) <= threads


def test_a_process_that_cannot_run_is_an_error(tmp_path):
    with pytest.raises(RuntimeError, match="keeps ending"):
        Grader("--extract", "wrong").grade(PUZZLE, RIGHT)
    with pytest.raises(FileNotFoundError):
        Grader(program=str(tmp_path / "absent")).grade(PUZZLE, RIGHT)


def test_pickled_copies():
    reward = Grader("--extract", "auto").sudoku_reward
    assert reward([PUZZLE], [KEY]) == pickle.loads(pickle.dumps(reward))([PUZZLE], [KEY]) == [1]
    assert pickle.loads(pickle.dumps(sc.compute_score)) == sc.compute_score


@pytest.mark.parametrize("batch", [1, 4])
def test_a_run_with_no_tag_warns_once(batch):
    grader = Grader()
    with pytest.warns(UserWarning, match="--extract auto") as warned:
        for _ in range(20):
            grader.sudoku_reward([PUZZLE] * batch, [KEY] * batch)
            grader.grade(PUZZLE, "")
    assert len(warned) == 1


@pytest.mark.filterwarnings("error")
def test_a_run_with_a_tag_does_not_warn():
    grader = Grader()
    assert [grader.compute_score("", text, PUZZLE) for text in [KEY, KEY, "<answer>no</answer>", *[KEY] * 20]] == [0] * 23


def test_as_trl_calls_it():
    call = {
        "prompts": [[{"role": "user", "content": f"Solve {PUZZLE}"}]] * 2,
        "completions": [[{"role": "assistant", "content": text}] for text in (RIGHT, NEARLY)],
        "completion_ids": [[1], [2]],
        "trainer_state": object(),
    }
    assert (sc.sudoku_reward.__name__, sc.sudoku_reward(**call)) == ("sudoku_reward", [1, 0])
    call["prompts"] = ["Solve it."] * 2
    assert sc.sudoku_partial_reward(**call, puzzle=[PUZZLE] * 2) == [1, 0.75]
    with pytest.warns(UserWarning, match="no board"):
        assert sc.sudoku_reward(**call) == [0, 0]


def test_as_verl_trains():
    assert sc.compute_score(data_source="sudoku", solution_str=RIGHT, ground_truth=PUZZLE, extra_info=None) == 1
    scores = sc.compute_score_batch(
        data_sources=["sudoku"] * 2,
        solution_strs=[RIGHT, NEARLY],
        ground_truths=[KEY] * 2,
        extra_infos=[{"index": 0}, {"puzzle": PUZZLE}],
    )
    assert scores == [{"score": 1, "partial": 1}, {"score": 0, "partial": 0.75}]


SPARSE = "1..." + "." * 12
ROWS = np.empty(4, object)  # as pandas reads a list of rows
ROWS[:] = list(np.array([int(cell) for cell in SPARSE.replace(".", "0")]).reshape(4, 4))


@pytest.mark.parametrize(
    "truth",
    [
        SPARSE,
        {"puzzle": SPARSE, "solution": KEY},
        {"question": SPARSE, "answer": KEY, "rating": 3},
        {"solution": KEY, "grid": ROWS, "puzzle": None},
    ],
)
def test_as_verl_evaluates(truth):
    other = "<answer>1243 3421 2134 4312</answer>"
    assert np.mean([sc.compute_score("sudoku", text, truth) for text in (RIGHT, other, NEARLY, NEARLY)]) == 0.5
