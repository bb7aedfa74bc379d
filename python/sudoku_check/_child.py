"""A child process that is kept alive between calls."""

from __future__ import annotations

import contextlib
import functools
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Process: TypeAlias = "subprocess.Popen[bytes]"

_MOST_DEATHS = 3  # in one call

_children: weakref.WeakSet[Child] = weakref.WeakSet()
# A fork while a process starts would inherit pipes that it cannot know to close.
_starting = threading.RLock()


@functools.cache
def _installed_program() -> str:
    """Returns the wheel's own program. One on the PATH may be of another version."""
    site, name = Path(__file__).parent.parent, "sudoku.exe" if sys.platform == "win32" else "sudoku"
    if (site / "bin" / name).is_file():  # as after pip install --target
        return str(site / "bin" / name)
    from importlib import metadata  # which is slow to import

    for distribution in metadata.distributions(name="sudoku-check", path=[str(site)]):
        for file in distribution.files or ():
            if file.name == name:
                return str(file.locate())
    raise FileNotFoundError(f"the program {name} was not installed with {site / 'sudoku_check'}; install sudoku-check again")


class Child:
    """Starts at the first call, and again if it dies. Threads take turns, and a fork starts its own."""

    def __init__(self, arguments: Sequence[str], program: str | None = None) -> None:
        self.arguments, self.program = arguments, program
        self._process: Process | None = None
        self._in_call = False
        self._lock = threading.Lock()
        with _starting:
            _children.add(self)

    def call(self, talk: Callable[[Process], T]) -> T:
        """Returns what talk does. That starts afresh if it raises EOFError, which says that the process died."""
        with self._lock:
            for _ in range(_MOST_DEATHS):
                try:
                    process = self._start()
                    self._in_call = True
                    result = talk(process)
                    self._in_call = False
                    return result
                except EOFError:
                    pass
                finally:
                    # After an interrupt, too: the next call must not get this one's replies.
                    if self._in_call:
                        self._stop()
        raise RuntimeError(f"{process.args!r} keeps ending before it has answered, with status {process.returncode}")

    def close(self) -> None:
        with self._lock:
            self._stop()

    def __del__(self) -> None:
        self._stop()

    def _start(self) -> Process:
        if self._in_call:  # a second interrupt got in the way of _stop
            self._stop()
        if self._process is None:
            command = [self.program or _installed_program(), *self.arguments]
            with _starting:
                # No buffers: a fork would inherit their contents and their locks.
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
            _widen_pipe(self._process)
        return self._process

    def _stop(self) -> None:
        process, self._process, self._in_call = self._process, None, False
        if process:
            process.kill()
            process.wait()
            _close_pipes(process)

    def _leave_to_parent(self) -> None:
        process, self._process, self._lock = self._process, None, threading.Lock()
        if process:
            process.returncode = 0  # not this one's to wait for
            _close_pipes(process)


def send(process: Process, data: bytes) -> None:
    assert process.stdin
    rest = memoryview(data)
    try:
        while rest:
            rest = rest[process.stdin.write(rest) :]
    except OSError:
        pass  # the reader sees that the process died


def _widen_pipe(process: Process) -> None:
    """Lets a whole request be written without a wait."""
    if sys.platform == "linux" and process.stdin:
        import fcntl

        with contextlib.suppress(OSError):  # past the user's limit it is only slower
            fcntl.fcntl(process.stdin, fcntl.F_SETPIPE_SZ, 1 << 18)


def _close_pipes(process: Process) -> None:
    for pipe in (process.stdin, process.stdout):
        if pipe:
            pipe.close()


def _after_fork() -> None:
    for child in _children:
        child._leave_to_parent()
    _starting.release()


if sys.platform != "win32":
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork)
