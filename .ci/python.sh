# Checks the Python files, installs the package both ways outside the checkout, and tests the wheel.
set -euo pipefail
source .ci/assert.sh
root=$PWD scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PYTHONDONTWRITEBYTECODE=1 PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore

pins=(
	python=3.11 pip=26.2.1 ruff=0.16.9 mypy=1.20.0 pytest=9.1.1
	numpy=2.4.6 pandas=3.0.6 polars=1.44.2 pyarrow=25.0.0 dask-core=2026.8.0 distributed=2026.8.0
)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-ci/python-$(cksum <<<"${pins[*]}" | cut -d' ' -f1)
if [[ ! -e $tools/complete ]]; then
	command -v micromamba >/dev/null || fail "install micromamba"
	rm -rf "$tools"
	micromamba create -y -q -p "$tools" -c conda-forge "${pins[@]}"
	touch "$tools/complete"
fi

"$tools/bin/ruff" check --no-cache python tools/bench internal/tester/runners internal/write/rewrite/parquet
MYPYPATH=python "$tools/bin/mypy" --cache-dir "$tools/mypy-cache" python/sudoku_check python/build_backend.py tools/bench/*.py internal/tester/runners/runner.py

# install NAME SOURCE: into an environment of its own, which sees the tools.
install() {
	"$tools/bin/python" -m venv --without-pip --system-site-packages "$scratch/$1"
	"$scratch/$1/bin/python" -m pip install --quiet "$2"
	expect_main_job "$scratch/$1/bin/sudoku"
}

go run ./tools/release --version v0.0.0-ci --out "$scratch/dist" --targets "$(go env GOHOSTOS)/$(go env GOHOSTARCH)"
cd "$scratch"
install wheel dist/*.whl
install clone "git+file://$root" # the last commit
expect 0 "1 board: 1 ok" clone/bin/python -c 'import sudoku_check as sc; print(sc.check([0] * 81))'

# With no Go and no sudoku on the PATH, as on a user's machine.
PATH=/nonexistent wheel/bin/python -m pytest --quiet -p no:cacheprovider "$root/python/tests"
