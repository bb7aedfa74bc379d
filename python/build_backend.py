"""Lets pip install from the source. The wheel is written by tools/release, as those of a release are."""

import os
import re
import shutil
import subprocess
import sysconfig


class UnsupportedOperation(Exception):
    """Tells a frontend to build the wheel directly."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    if not shutil.which("go"):
        raise SystemExit("building sudoku-check from its source needs Go on the PATH; the wheels of a release do not")
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    command = ["go", "run", "./tools/release", "--version", _version(), "--out", wheel_directory, "--local-wheel", platform]
    return os.path.basename(subprocess.check_output(command, encoding="utf-8").strip())


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("sudoku-check has no source distribution; build a wheel, or install from the repository")


def _version() -> str:
    if os.path.exists(".git") and shutil.which("git"):
        described = subprocess.run(
            ["git", "describe", "--tags", "--always", "--match", "v[0-9]*"], capture_output=True, text=True
        )
        return described.stdout.strip() or "devel"
    return "devel"
