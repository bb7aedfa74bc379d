"""Checks predictions batch by batch, with the package or as a researcher would with numpy.

usage: batches.py package|numpy BATCH FILE

A record of the file is a puzzle, an answer and its verdict's first letter. It prints the nanoseconds
of the fastest pass, how many answers pass, and how many results differ from the file's.
"""

import sys
import time

import numpy as np
from numpy.typing import NDArray

import sudoku_check

PASSES = 5


def with_numpy(puzzles: NDArray[np.int64], answers: NDArray[np.int64]) -> NDArray[np.bool_]:
    bits = (1 << answers.astype(np.int16)).reshape(-1, 9, 9)
    boxes = bits.reshape(-1, 3, 3, 3, 3).transpose(0, 1, 3, 2, 4).reshape(-1, 9, 9)
    units = ((bits, 1), (bits, 2), (boxes, 2))
    whole = [(np.bitwise_or.reduce(cells, axis=axis) == 0b1111111110).all(axis=1) for cells, axis in units]
    return np.asarray(whole[0] & whole[1] & whole[2] & ((puzzles == 0) | (puzzles == answers)).all(axis=1))


def with_package(puzzles: NDArray[np.int64], answers: NDArray[np.int64]) -> NDArray[np.bool_]:
    return sudoku_check.check(puzzles, answers).ok


def main(function: str, batch: int, path: str) -> None:
    solves = {"package": with_package, "numpy": with_numpy}[function]
    records = np.fromfile(path, np.uint8).reshape(-1, 163)
    puzzles, answers = (np.maximum(records[:, at : at + 81].astype(np.int64) - ord("0"), 0) for at in (0, 81))
    times = []
    for _ in range(PASSES):
        start = time.perf_counter_ns()
        results = [solves(puzzles[at : at + batch], answers[at : at + batch]) for at in range(0, len(records), batch)]
        times.append(time.perf_counter_ns() - start)
    ok = np.concatenate(results)
    print(min(times), ok.sum(), "pass,", (ok != (records[:, -1] == ord("o"))).sum(), "misjudged")


main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
