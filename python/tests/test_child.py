import multiprocessing
import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from boards import PUZZLE, pairs

import sudoku_check as sc
from sudoku_check import _bridge, _child

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")


def keeps_order(period, count=300, calls=1):
    puzzles, answers = pairs(count, seed=period)
    want = np.arange(count) % period == 0
    answers[~want, 0] = 0
    return all((sc.check(puzzles, answers).ok == want).all() for _ in range(calls))


def many_calls(period):
    return keeps_order(period, 8, calls=400)


def test_threads_share_one_process():
    assert keeps_order(2)
    process = _bridge.child._process
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(keeps_order, range(2, 50), [3000] * 48))
    assert _bridge.child._process is process


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_start_while_a_thread_checks(method):
    assert keeps_order(2)
    process = _bridge.child._process
    with _bridge.child._lock, multiprocessing.get_context(method).Pool(2) as pool:
        assert all(pool.map(many_calls, range(2, 6)))
    assert keeps_order(3) and _bridge.child._process is process


def before_send(monkeypatch, count, action):
    sent = []

    def send(process, data):
        sent.append(data)
        if len(sent) == count:
            action(process)
        _child.send(process, data)

    monkeypatch.setattr(_bridge, "send", send)


@pytest.mark.parametrize("count", [1, 3, 5])
def test_a_killed_child_is_replaced(monkeypatch, count):
    boards, _ = pairs(2500)
    killed = []
    before_send(monkeypatch, count, lambda process: (process.kill(), killed.append(process)))
    assert sc.matches(boards[::-1], against=boards).tolist() == list(range(2499, -1, -1))
    assert killed[0].returncode == -signal.SIGKILL


def test_a_child_that_keeps_dying_is_an_error(monkeypatch):
    monkeypatch.setattr(_bridge, "child", _child.Child(["python-bridge", "0"]))
    with pytest.raises(RuntimeError, match="keeps ending"):
        sc.check(PUZZLE)


def test_an_interrupt_leaves_no_reply_behind(monkeypatch):
    def interrupt(process, length):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(_bridge, "_read", interrupt)
    with pytest.raises(KeyboardInterrupt):
        keeps_order(2)
    assert keeps_order(3)


# Its search takes hours. It prints a line once the child has the whole request.
BUSY = """
import signal, sys, numpy as np, sudoku_check as sc
from sudoku_check import _bridge
signal.signal(signal.SIGINT, signal.default_int_handler)
send = _bridge.send
_bridge.send = lambda *arguments: (send(*arguments), print(flush=True))
row, col = np.divmod(np.arange(625), 25)
boards = np.where(np.random.default_rng(1).random((1000, 625)) < 0.5, 0, (row % 5 * 5 + row // 5 + col) % 25 + 1)
try:
    sc.check(boards[: int(sys.argv[1])], require="minimal", budget=10**15)
except KeyboardInterrupt:
    sys.exit(0 if sc.check([0] * 81) else 1)
"""


@pytest.mark.parametrize(("boards", "sent", "status"), [(0, None, 0), (1000, signal.SIGINT, 0), (1000, signal.SIGTERM, -15)])
def test_no_process_is_left_behind(boards, sent, status):
    with subprocess.Popen([sys.executable, "-c", BUSY, str(boards)], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as python:
        python.stdout.readline()
        if sent:
            python.send_signal(sent)
        assert python.wait(60) == status
        # The child shares standard error, which so ends only when it has.
        assert select.select([python.stderr], [], [], 60)[0] and os.read(python.stderr.fileno(), 999) == b""
