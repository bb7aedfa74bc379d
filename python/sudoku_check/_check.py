"""Checking, solving and matching."""

from __future__ import annotations

import functools
import operator
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _bridge
from ._boards import Boards, is_numbers
from ._bridge import RESULT, Column, call, flags_of, request
from ._child import Process

Box: TypeAlias = str | tuple[int, int] | None
Rules: TypeAlias = str | Sequence[str] | None
Regions: TypeAlias = "ArrayLike | None"
Match: TypeAlias = Literal["exact", "equivalent", "solution"]


def check(
    puzzles: object,
    answers: object = None,
    *,
    require: Literal["valid", "solvable", "unique", "minimal", "solved"] = "valid",
    match: Match | None = None,
    box: Box = None,
    rules: Rules = None,
    regions: Regions = None,
    symbols: str | None = None,
    shifted_tokens: bool = False,
    budget: int | None = None,
) -> Result:
    """Gives each puzzle, with its answer if there are answers, the verdict of `sudoku check`.

    Boards are arrays or tensors shaped (N, 81) or (N, 9, 9), strings, columns of either, or one
    board alone, in any size. Each keyword is the command's flag of that name. With `match`, a
    puzzle that repeats an earlier one is a duplicate.
    """
    flags = flags_of(
        require=require,
        match=match,
        box=box,
        rules=rules,
        regions=regions,
        symbols=symbols,
        shifted_tokens=shifted_tokens,
        budget=budget,
    )
    boards = Boards(puzzles, "puzzles", box)
    solved = None if answers is None else Boards(answers, "answers", box, puzzles=boards)
    if solved is not None and len(solved) != len(boards):
        raise ValueError(f"puzzles and answers have unequal lengths: {len(boards)} and {len(solved)}")
    if solved is not None and 0 != solved.size != boards.size != 0:
        raise ValueError(f"the puzzles are {boards.size}x{boards.size}, but the answers are {solved.size}x{solved.size}")
    codes = call(lambda: _requests(_bridge.CHECK, flags, boards, solved))[RESULT]
    return Result(np.frombuffer(codes, np.uint8), flags, boards, solved, match is not None)


class Result:
    """What `check` found. It is true if there was a board and all passed."""

    ok: NDArray[np.bool_]
    """Whether each board passed."""

    def __init__(self, codes: NDArray[np.uint8], flags: bytes, puzzles: Boards, answers: Boards | None, matched: bool) -> None:
        self.ok = codes == 0
        self._codes, self._flags, self._puzzles, self._answers, self._matched = codes, flags, puzzles, answers, matched

    @functools.cached_property
    def verdicts(self) -> NDArray[np.str_]:
        """The verdict of each board, such as "ok", "conflict" or "wrong-answer"."""
        return _verdict_names()[self._codes]

    def explain(self, index: SupportsIndex) -> str:
        """Returns the findings of one board, and its drawing. It reads the board again from what was checked."""
        row = operator.index(index)
        verdict = int(self._codes[row])
        row %= len(self)
        piece = range(row, row + 1)

        def requests() -> Iterator[bytes]:
            if self._matched:  # a duplicate needs the boards before it
                yield from _requests(_bridge.CHECK, self._flags, self._puzzles, self._answers, row, ends_call=False)
            answers = Column() if self._answers is None else self._answers.column(piece, exact=True)
            yield request(_bridge.EXPLAIN, self._flags, piece, self._puzzles.column(piece, exact=True), answers, verdict=verdict)

        return _Text(call(requests)[RESULT][row if self._matched else 0 :].decode().rstrip())

    def __len__(self) -> int:
        return len(self._codes)

    def __bool__(self) -> bool:
        return len(self) > 0 and not self._codes.any()

    def __repr__(self) -> str:
        counts = ", ".join(f"{len(rows):,} {name}" for name, rows in self._groups())
        return f"{len(self):,} board{'s' * (len(self) != 1)}{': ' * bool(counts)}{counts}"

    def _repr_html_(self) -> str:
        lines = "".join(
            f"<tr><td>{name}</td><td>{len(rows):,}</td><td>{', '.join(map(str, rows[:8]))}{', …' * (len(rows) > 8)}</td></tr>"
            for name, rows in self._groups()
        )
        return f"<table><caption>{self!r}</caption><tr><th>Verdict</th><th>Boards</th><th>Indexes</th></tr>{lines}</table>"

    def _groups(self) -> Iterator[tuple[str, NDArray[np.intp]]]:
        for code, name in enumerate(_verdict_names()):
            if len(rows := np.flatnonzero(self._codes == code)):
                yield name, rows


class _Text(str):
    """A string that a prompt or a notebook shows as it would be printed."""

    def __repr__(self) -> str:
        return str(self)


def solve(
    puzzles: object,
    *,
    box: Box = None,
    rules: Rules = None,
    regions: Regions = None,
    symbols: str | None = None,
    shifted_tokens: bool = False,
    budget: int | None = None,
) -> Any:
    """Returns a solution for each puzzle, in the form and the shape that came in.

    A board for which none is found comes back as all zeros, or as an empty string.
    `check(puzzles, require="solvable")` says why.
    """
    flags = flags_of(box=box, rules=rules, regions=regions, symbols=symbols, shifted_tokens=shifted_tokens, budget=budget)
    boards = Boards(puzzles, "puzzles", box)

    def talk(process: Process) -> Any:
        replies = (body for _, body in _bridge.replies(process, _requests(_bridge.SOLVE, flags, boards)))
        if not boards.shape:
            return [line for body in replies for line in body.decode().split("\n")[:-1]]
        solutions = np.empty((len(boards), boards.size**2), boards.rows.dtype if is_numbers(boards.rows) else np.uint8)
        for piece, body in zip(boards.pieces(), replies, strict=True):
            digits = np.frombuffer(body, np.uint8).reshape(len(piece), boards.size**2)
            solutions[piece.start : piece.stop] = digits + (digits > 0) if shifted_tokens else digits
        return solutions

    return boards.restore(_bridge.child.call(talk))


def matches(
    boards: object,
    *,
    against: object,
    match: Match = "equivalent",
    box: Box = None,
    rules: Rules = None,
    regions: Regions = None,
    symbols: str | None = None,
    shifted_tokens: bool = False,
    budget: int | None = None,
) -> NDArray[np.int64]:
    """Returns for each board the index of the first in `against` that it matches, or -1.

    By default two boards match if a symmetry turns one into the other. A malformed board matches
    nothing, with a warning. One in `against` could hide a match, and raises ValueError.
    """
    flags = flags_of(
        match=str(match), box=box, rules=rules, regions=regions, symbols=symbols, shifted_tokens=shifted_tokens, budget=budget
    )
    sought, references = Boards(boards, "boards", box), Boards(against, "against", box)

    def requests() -> Iterator[bytes]:
        yield from _requests(_bridge.REMEMBER, flags, references, ends_call=False)
        yield from _requests(_bridge.MATCH, flags, sought)

    indexes = np.frombuffer(call(requests)[RESULT], "<i8")
    if len(malformed := np.flatnonzero(indexes == _bridge.NOT_A_BOARD)):
        warnings.warn(f"malformed boards match nothing: {len(malformed)} of them, first boards[{malformed[0]}]", stacklevel=2)
        indexes[malformed] = -1
    return indexes


def _requests(
    op: int, flags: bytes, puzzles: Boards, answers: Boards | None = None, count: int | None = None, ends_call: bool = True
) -> Iterator[bytes]:
    for piece in puzzles.pieces(count):
        last = ends_call and piece.stop == len(puzzles)
        yield request(op, flags, piece, puzzles.column(piece), Column() if answers is None else answers.column(piece), last)


@functools.cache
def _verdict_names() -> NDArray[np.str_]:
    return np.array(call(lambda: [request(_bridge.NAMES, b"")])[RESULT].decode().split())
