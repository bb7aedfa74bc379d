"""Calls a Python validator on each board. runner.go describes the arguments and the messages."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib
import os
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

# The exercise's site imports these, and all that is in them. Where two have a name, the later wins.
SUPPLIED = "typing json string re operator copy math random itertools functools heapq bisect collections"
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)


def supplied_names() -> dict[str, object]:
    names: dict[str, object] = {"sys": sys}
    modules = {name: importlib.import_module(name) for name in SUPPLIED.split()}
    for module in modules.values():
        public = getattr(module, "__all__", dir(module))
        names.update({name: getattr(module, name) for name in public if not name.startswith("_") and not hasattr(builtins, name)})
    return {**names, **modules}


def describe(error: BaseException, path: str) -> str:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == path and error.lineno:
        lines, text = [error.lineno], error.msg
    return type(error).__name__ + (f": {text}" if text else "") + (f" (line {lines[-1]})" if lines else "")


def load(path: str, send: Callable[[str], None]) -> dict[str, Any]:
    """Runs the file. Once a statement has failed, as one that wants input does, only definitions are run."""
    module = sys.modules["solution_under_test"] = types.ModuleType("solution_under_test")
    vars(module).update(supplied_names(), __file__=path)
    sys.argv = [path]
    sys.path.append(os.path.dirname(path))
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    # Annotations are not evaluated, so those of a later Python do no harm.
    flags = __future__.annotations.compiler_flag
    failed = False
    for statement in list(tree.body):
        if failed and not isinstance(statement, DEFINITIONS + ASSIGNMENTS):
            continue
        tree.body = [statement]
        code = compile(tree, path, "exec", flags)
        try:
            exec(code, vars(module))
        except BaseException as error:
            if isinstance(error, ImportError) or isinstance(statement, DEFINITIONS):
                raise
            if not failed:
                send("note " + describe(error, path))
            failed = True
    return vars(module)


def find(scope: dict[str, Any], name: str) -> Callable[[object], object] | None:
    owner, _, function = name.rpartition(".")
    if not owner:
        return scope[function] if callable(scope.get(function)) else None
    found = scope.get(owner)
    if not callable(getattr(found, function, None)):
        return None
    # As on the exercise's site, each board gets a new instance.
    return lambda board: getattr(found() if isinstance(found, type) else found, function)(board)


def answer(function: Callable[[object], object], board: object, path: str) -> str:
    try:
        result = function(board)
        is_numpy_bool = type(result).__module__ == "numpy" and type(result).__name__ in ("bool", "bool_")
        if isinstance(result, bool) or is_numpy_bool:
            return "true" if result else "false"
        return f"not-boolean {result!r}"
    except BaseException as error:
        word = "error " if isinstance(error, ImportError) else "fatal " if isinstance(error, RecursionError) else "crash "
        return word + describe(error, path)


def main(boards: str, messages: str, cells: str, path: str, *names: str) -> None:
    with open(boards) as file:
        lines = file.read().split()
    with open(messages, "ab", buffering=0) as out:

        def send(message: str) -> None:
            out.write(message[:1000].replace("\n", " ").encode(errors="replace") + b"\n")

        try:
            scope = load(path, send)
        except BaseException as error:
            return send("error " + describe(error, path))
        for name in names:
            function = find(scope, name)
            if function is not None:
                break
        if function is None:
            return send("missing")
        send("ready " + name)
        for line in lines:
            flat = [int(sign) for sign in line.replace(".", "0")] if cells == "ints" else list(line)
            message = answer(function, [flat[start : start + 9] for start in range(0, 81, 9)], path)
            send(message)
            if message.startswith(("error ", "fatal ")):
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)  # without waiting for the file's threads
