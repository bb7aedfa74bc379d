"""Seeded boards, and the command to hold the package to."""

import json
import subprocess

import numpy as np

from sudoku_check._child import _installed_program

PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CONFLICT = "8" + PUZZLE[1:]
UNSOLVABLE = "531" + PUZZLE[3:]


def digits(*boards):
    return np.array([[int(cell) for cell in board] for board in boards])


def strings(boards):
    return ["".join(".123456789ABCDEFGHIJKLMNOPQ"[cell] for cell in board) for board in boards]


def pairs(count, box=(3, 3), blanks=0.5, seed=1):
    """Returns puzzles and their solutions, a row each."""
    rng, (height, width) = np.random.default_rng(seed), box
    size = height * width
    row, col = np.divmod(np.arange(size * size), size)
    pattern = (row % height * width + row // height + col) % size
    solutions = rng.permuted(np.tile(np.arange(1, size + 1), (count, 1)), axis=1)[:, pattern]
    return np.where(rng.random(solutions.shape) < blanks, 0, solutions), solutions


def command_verdicts(*arguments):
    run = subprocess.run([_installed_program(), "check", "--all", "--output", "json", *map(str, arguments)], capture_output=True)
    assert run.returncode < 2, run.stderr
    return [each["verdict"] for each in map(json.loads, run.stdout.splitlines()) if each["type"] == "board"]
