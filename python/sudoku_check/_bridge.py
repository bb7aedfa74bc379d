"""The private protocol of `sudoku python-bridge`, which the Go package internal/bridge defines."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ._child import Child, Process, send

NAMES, CHECK, EXPLAIN, SOLVE, REMEMBER, MATCH, LOAD = b"ncesrml"
RESULT, ERROR, PUZZLES, ANSWERS, IDS = b"REpai"
ABSENT, TEXTS, INT8S, FLOAT64S = range(4)
NO_CELL, NO_ANSWER = -128, -127  # among INT8S
NOT_LOADED = 127
NOT_A_BOARD = -2  # from MATCH

_HEADER = struct.Struct("<B?BQIIBBIBBI")
_FRAME = struct.Struct("<BI")

child = Child(["python-bridge", "1"])


class Column(NamedTuple):
    """Some boards, as they are sent."""

    kind: int = ABSENT
    size: int = 0
    data: bytes | memoryview = b""


_NONE = Column()


def flags_of(**keywords: Any) -> bytes:
    """Returns keywords as the command's flags of the same names."""
    flags = []
    for name, value in keywords.items():
        if value is None or value is False:
            continue
        flag = "--" + name.replace("_", "-")
        if name == "exclude" and not isinstance(value, str):
            flags += [f"{flag}={pattern}" for pattern in value]
        elif not np.isscalar(value):
            flags.append(f"{flag}={('x' if name == 'box' else ',').join(map(str, np.ravel(value)))}")
        else:
            flags.append(f"{flag}={value!s}")
    if any("\0" in flag for flag in flags):
        raise ValueError("a keyword holds a NUL character")
    return "\0".join(flags).encode()


def request(
    op: int,
    flags: bytes,
    rows: range = range(0),
    puzzles: Column = _NONE,
    answers: Column = _NONE,
    last: bool = True,
    verdict: int = 0,
) -> bytes:
    header = _HEADER.pack(
        *(op, last, verdict, rows.start, len(rows), len(flags)),
        *(puzzles.kind, puzzles.size, len(puzzles.data)),
        *(answers.kind, answers.size, len(answers.data)),
    )
    return b"".join((header, flags, puzzles.data, answers.data))


def call(requests: Callable[[], Iterable[bytes]]) -> dict[int, bytearray]:
    """Returns the replies' frames, joined by kind. The requests are made again if the child dies."""

    def talk(process: Process) -> dict[int, bytearray]:
        frames = {kind: bytearray() for kind in (RESULT, PUZZLES, ANSWERS, IDS)}
        for kind, body in replies(process, requests()):
            frames[kind] += body
        return frames

    return child.call(talk)


def replies(process: Process, requests: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Makes each request while the child works on the one before."""
    rest = iter(requests)
    pending = next(rest, None)
    while pending:
        send(process, pending)
        pending, kind = next(rest, None), None
        while kind != RESULT:
            kind, length = _FRAME.unpack(_read(process, _FRAME.size))
            body = _read(process, length)
            if kind == ERROR:
                raise ValueError(body.decode(errors="replace"))
            yield kind, body


def _read(process: Process, length: int) -> bytes:
    assert process.stdout
    parts = []
    while length:
        parts.append(process.stdout.read(length))
        if not parts[-1]:
            raise EOFError
        length -= len(parts[-1])
    return b"".join(parts)
