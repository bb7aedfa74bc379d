"""Rewards for a training loop, from `sudoku reward`."""

from __future__ import annotations

import functools
import json
import threading
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ._child import Child, Process, send

_SMALLEST_PIPE = 4096
_NO_TAG, _EMPTY = "the response has no closed answer tag", "the response is empty"
_FEW = 8  # responses, which may lack a tag by chance when they come one at a time

# The columns of a data set that are passed on, since they may declare other rules.
_RULE_FIELDS = (
    *("variant", "variants", "rules", "type", "kind", "constraints", "regions"),
    *("cages", "thermos", "arrows", "kropki", "inequalities"),
    *("diagonal", "windoku", "jigsaw", "killer", "anti_knight", "anti_king"),
)


class Reward(NamedTuple):
    """What `sudoku reward` says of one response."""

    score: float
    partial: float
    outcome: str = ""  # empty for a bad line
    message: str = ""  # why there is no answer
    error: str = ""  # what is wrong with the line or the puzzle


class Grader:
    """One `sudoku reward` process with the given flags, started at the first call and again if it dies.

    Threads take turns. A fork, or a pickled copy, starts a process of its own.
    """

    def __init__(self, *flags: str, program: str | None = None) -> None:
        self._child = Child(["reward", *flags], program)
        self._untagged: int | None = 0  # None once there has been a tag, or the warning

    def grade(self, puzzle: object, response: object, **fields: object) -> Reward:
        """Grades a text or a chat. The puzzle may also be an array. Fields declare rules, as in variant="X"."""
        return self.grade_batch([puzzle], [response], **{name: [value] for name, value in fields.items()})[0]

    def grade_batch(self, puzzles: Iterable[object], responses: Iterable[object], **columns: Iterable[object]) -> list[Reward]:
        """Returns one reward for each pair, in order. A column has a field's value for each pair."""
        names = ("puzzle", "response", *columns)
        rows = zip(puzzles, responses, *columns.values(), strict=True)
        lines = [_encode(dict(zip(names, row, strict=True))).encode() + b"\n" for row in rows]
        replies: list[bytes] = []
        while len(replies) < len(lines):
            replies += self._child.call(functools.partial(_exchange, lines[len(replies) :]))
        rewards = [
            Reward(float(r["score"]), float(r["partial"]), r.get("outcome", ""), r.get("message", ""), r.get("error", ""))
            for r in json.loads(b"[" + b",".join(replies) + b"]")
        ]
        self._watch_tags(rewards)
        return rewards

    def sudoku_reward(
        self, prompts: Sequence[object], completions: Sequence[object], puzzle: Sequence[object] | None = None, **columns: object
    ) -> list[float]:
        """For TRL's `reward_funcs`: 1 or 0. The puzzle is the column `puzzle`, or else in the prompt."""
        return [reward.score for reward in self._rewards(prompts if puzzle is None else puzzle, completions, columns)]

    def sudoku_partial_reward(
        self, prompts: Sequence[object], completions: Sequence[object], puzzle: Sequence[object] | None = None, **columns: object
    ) -> list[float]:
        """Like `sudoku_reward`, with partial credit."""
        return [reward.partial for reward in self._rewards(prompts if puzzle is None else puzzle, completions, columns)]

    def compute_score(
        self,
        data_source: object,
        solution_str: str,
        ground_truth: object,
        extra_info: Mapping[str, object] | None = None,
        **_: object,
    ) -> float:
        """For verl: 1 or 0. It is a number and no dict, since verl's evaluation takes the mean.

        verl does not pass the prompt, so the puzzle is `extra_info["puzzle"]`, or else in
        `ground_truth`, which may be a dict. If that has only a solution, no other earns anything.
        Either dict may declare rules.
        """
        return self.compute_score_batch([data_source], [solution_str], [ground_truth], [extra_info])[0]["score"]

    def compute_score_batch(
        self,
        data_sources: Iterable[object],
        solution_strs: Iterable[str],
        ground_truths: Iterable[object],
        extra_infos: Iterable[Mapping[str, object] | None],
        **_: object,
    ) -> list[dict[str, float]]:
        """Like `compute_score`, for verl's `batch` reward manager, which trains on "score" and logs "partial"."""
        records = [_record_of(truth, info or {}) for truth, info in zip(ground_truths, extra_infos, strict=True)]
        columns = {
            name: [record.get(name) for record in records] for name in _RULE_FIELDS if any(name in record for record in records)
        }
        rewards = self._rewards([record["puzzle"] for record in records], solution_strs, columns)
        return [{"score": reward.score, "partial": reward.partial} for reward in rewards]

    def close(self) -> None:
        """Ends the process. A later call starts another."""
        self._child.close()

    def __reduce__(self) -> str | tuple[Any, ...]:
        if self is _shared:  # so that a worker that is sent the module's functions keeps one process
            return "_shared"
        return functools.partial(Grader, program=self._child.program), tuple(self._child.arguments[1:])

    def _rewards(self, puzzles: Iterable[object], responses: Iterable[object], columns: Mapping[str, Any]) -> list[Reward]:
        rewards = self.grade_batch(puzzles, responses, **{name: columns[name] for name in _RULE_FIELDS if name in columns})
        for error in {reward.error for reward in rewards if reward.error}:
            warnings.warn(f"sudoku reward gave 0 because of its input: {error}", stacklevel=3)
        return rewards

    def _watch_tags(self, rewards: list[Reward]) -> None:
        """Warns once if no response so far has a tag, since such a run learns nothing."""
        if (untagged := self._untagged) is None:
            return
        untagged += sum(reward.message == _NO_TAG for reward in rewards)
        if any(not reward.error and reward.message not in (_NO_TAG, _EMPTY) for reward in rewards):
            self._untagged = None
        elif untagged < (_FEW if len(rewards) == 1 else 1):
            self._untagged = untagged
        else:
            self._untagged = None
            warnings.warn(
                "no response so far has an <answer> tag, so all have scored 0; ask for the tag in the prompt, "
                'or take answers from anywhere with --extract auto, as in Grader("--extract", "auto")',
                stacklevel=3,
            )


def _exchange(lines: list[bytes], process: Process) -> list[bytes]:
    """Returns the replies, which are too few if the process died."""
    assert process.stdout
    data, chunks, count = b"".join(lines), [], 0
    # Both pipes would fill if nobody read while much is written.
    writer = threading.Thread(target=send, args=(process, data), daemon=True) if len(data) > _SMALLEST_PIPE else None
    try:
        if writer:
            writer.start()
        else:
            send(process, data)
        while count < len(lines) and (chunk := process.stdout.read(1 << 16)):
            chunks.append(chunk)
            count += chunk.count(b"\n")
    finally:
        if count < len(lines):
            process.kill()
            if writer and writer.is_alive():
                writer.join()
    if count == 0:
        raise EOFError
    return b"".join(chunks).split(b"\n")[:-1]


def _record_of(truth: object, info: Mapping[str, object]) -> dict[str, object]:
    """Returns the puzzle and the rules of one of verl's samples."""
    fields = truth if isinstance(truth, Mapping) else {"puzzle": truth}
    record = {name: value for each in (fields, info) for name, value in each.items() if value is not None}
    if "puzzle" not in record:
        # Under other names it is found as in a prompt, where a partly filled board goes before a full one.
        values = {name: value for name, value in fields.items() if name not in _RULE_FIELDS}
        record["puzzle"] = "\n\n".join(
            f"{name}:\n{value if isinstance(value, str) else _encode(value)}" for name, value in values.items()
        )
    return record


def _as_list(array: Any) -> Any:
    if not hasattr(array, "tolist"):  # as NumPy's and PyTorch's have
        raise TypeError(f"a {type(array).__name__} is not a text, a chat or an array")
    return array.tolist()


_encode = json.JSONEncoder(default=_as_list).encode

_shared = Grader()
sudoku_reward = _shared.sudoku_reward
sudoku_partial_reward = _shared.sudoku_partial_reward
compute_score = _shared.compute_score
compute_score_batch = _shared.compute_score_batch
