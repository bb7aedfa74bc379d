"""Files to arrays."""

from __future__ import annotations

import dataclasses
import json
import os
import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from . import _bridge
from ._check import Box, Regions, Rules


@dataclasses.dataclass(frozen=True, eq=False)
class Dataset:
    """The records of a file, in order."""

    puzzles: NDArray[np.uint8]
    """Shaped (N, 81), or the like for another size. A malformed record is all 127, which `check` calls malformed."""
    answers: NDArray[np.uint8] | None
    """Likewise, or None if no record has one. If only some lack one, their rows are masked."""
    ids: NDArray[np.object_] | None
    """Strings, or None if no record has one. A record that lacks one has ""."""
    errors: dict[int, str] = dataclasses.field(repr=False)
    """The place and the cause for each malformed record, by its index."""

    def __len__(self) -> int:
        return len(self.puzzles)


def load(
    path: str | os.PathLike[str],
    *,
    puzzle_field: str | int | None = None,
    answer_field: str | int | None = None,
    id_field: str | int | None = None,
    exclude: str | Sequence[str] | None = None,
    box: Box = None,
    rules: Rules = None,
    regions: Regions = None,
    symbols: str | None = None,
    shifted_tokens: bool = False,
) -> Dataset:
    """Reads a file, an archive or a folder as the command does. Each keyword is its flag of that name.

    The digits count from 1 and a blank is 0, however they were written. Raises ValueError if not
    all could be read, or if a record has boxes or rules of its own that the keywords do not name.
    """
    fields = dict(puzzle_field=puzzle_field, answer_field=answer_field, id_field=id_field, exclude=exclude)
    flags = _bridge.flags_of(**fields, box=box, rules=rules, regions=regions, symbols=symbols, shifted_tokens=shifted_tokens)
    os.stat(path)  # for Python's own errors
    # The child stays in the folder where it started.
    name = _bridge.Column(data=os.fsencode(os.path.join(os.getcwd(), path)))
    frames = _bridge.call(lambda: [_bridge.request(_bridge.LOAD, flags, puzzles=name)])
    result = json.loads(frames[_bridge.RESULT])
    cells = result["size"] ** 2
    puzzles, answers = (np.frombuffer(frames[kind], np.uint8).reshape(-1, cells) for kind in (_bridge.PUZZLES, _bridge.ANSWERS))
    ids = json.loads(b"[" + frames[_bridge.IDS][:-1] + b"]")
    errors = dict(sorted((int(index), message) for index, message in result["errors"].items()))
    if errors:
        warnings.warn(f"malformed records: {len(errors)}, listed in .errors; the first is {errors[min(errors)]}", stacklevel=2)
    return Dataset(puzzles, _masked(answers, puzzles) if len(answers) else None, np.array(ids, object) if ids else None, errors)


def _masked(answers: NDArray[np.uint8], puzzles: NDArray[np.uint8]) -> NDArray[np.uint8]:
    missing = (answers[:, 0] == _bridge.NOT_LOADED) & (puzzles[:, 0] != _bridge.NOT_LOADED)
    return np.ma.masked_equal(answers, _bridge.NOT_LOADED, copy=False) if missing.any() else answers
