# Installs the programs that the checks need.

golangci_lint_version=v2.15.0
# With pandas 3, this fastparquet can neither write strings nor read an index.
parquet_readers=(pyarrow=25.0.0 pandas=2.3.3 python-duckdb=1.5.1 polars=1.44.2 fastparquet=2025.12.0)

# need_debian PROGRAM PACKAGE
need_debian() {
	command -v "$1" >/dev/null && return
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$2"
}

# The type checker, axe-core and a link detector.
need_node_modules() {
	need_debian npm npm
	(cd internal/web && npm ci --no-audit --no-fund)
}

# The linter understands no newer Go than built it, so the folder names both.
need_golangci_lint() {
	local folder
	folder=${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-ci/golangci-lint-$golangci_lint_version-$(go env GOVERSION)
	[[ -x $folder/golangci-lint ]] ||
		GOBIN=$folder go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_lint_version"
	PATH=$folder:$PATH
}

# A Python with the programs that people read Parquet with.
need_parquet_readers() {
	local folder
	folder=${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-ci/parquet-$(cksum <<<"${parquet_readers[*]}" | cut -d ' ' -f 1)
	if [[ ! -x $folder/bin/python ]]; then
		command -v micromamba >/dev/null || fail "install micromamba, which fetches ${parquet_readers[*]}"
		micromamba create -y -q -p "$folder" -c conda-forge python=3.12 "${parquet_readers[@]}"
	fi
	PATH=$folder/bin:$PATH
}
