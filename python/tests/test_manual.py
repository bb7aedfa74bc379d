"""Runs the manual's examples."""

import doctest
import pathlib
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from boards import pairs, strings

ROOT = pathlib.Path(__file__).parents[2]


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def in_a_copy_of_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_sessions():
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for page in ("README.md", "docs/grading.md", "docs/python.md"):
        # A drawing has an empty line, which would end the output.
        text = "\n".join(re.sub(r"\n\n", "\n", session) for session in examples(page, "pycon"))
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert (runner.failures, runner.tries > 10) == (0, True)


def test_dask_on_a_local_cluster():
    puzzles, answers = pairs(4000, blanks=0.1)
    puzzles[:, :9], answers[::100, 0] = answers[:, :9], 0
    frame = pd.DataFrame({"puzzle": strings(puzzles), "solution": strings(answers), "part": [0, 1, 2, 3] * 1000})
    frame.loc[1, "puzzle"] = None
    frame.to_parquet("train", partition_cols=["part"])
    (script,) = examples("docs/python.md", "python")
    pathlib.Path("job.py").write_text(script)
    printed = subprocess.check_output([sys.executable, "job.py"], text=True, timeout=100)
    assert printed.strip() == str({"malformed": 1, "ok": 3959, "wrong-answer": 40})
