# Builds the release and uses the Linux archive as someone who downloaded it would.
set -euo pipefail
source .ci/assert.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
version=v0.0.0-ci arch=$(go env GOHOSTARCH)
declare -A platforms=(
	[darwin_amd64]=macosx*x86_64 [darwin_arm64]=macosx*arm64 [linux_amd64]=linux*x86_64 [linux_arm64]=linux*aarch64
	[windows_amd64]=win_amd64 [windows_arm64]=win_arm64
)

go run ./tools/release --version $version --out "$scratch/dist"

# A copy in another folder, at a later time, must give the same bytes.
mkdir "$scratch/copy"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$scratch/copy"
go run -C "$scratch/copy" ./tools/release --version $version --out "$scratch/again" --targets "linux/$arch,windows/$arch"
(cd "$scratch/again" && sha256sum --check --ignore-missing ../dist/SHA256SUMS) || fail "the release is not reproducible"

cd "$scratch/dist"
sha256sum --check --strict SHA256SUMS
for name in sudoku_"$version"_{darwin,linux,windows}_{amd64,arm64}; do
	grep -q " $name\." SHA256SUMS || fail "no checksum for $name"
	if [[ $name == *windows* ]]; then
		python3 -m zipfile --extract "$name.zip" .
		program=sudoku.exe
	else
		tar -xzf "$name.tar.gz"
		program=sudoku
	fi
	for file in LICENSE README.md THIRD_PARTY_NOTICES.txt man/sudoku{,-check}.1 completions/{sudoku.{bash,fish,ps1},_sudoku}; do
		[[ -s $name/$file ]] || fail "$name lacks $file"
	done
	IFS=_ read -r _ _ system processor <<<"$name"
	for setting in CGO_ENABLED=0 "GOOS=$system" "GOARCH=$processor"; do
		expect 0 "$setting" go version -m "$name/$program"
	done
	wheel=$(echo sudoku_check-0.0.0+ci-py3-none-*${platforms[${system}_$processor]}.whl)
	grep -qF " $wheel" SHA256SUMS || fail "no wheel for $name"
	python3 -m zipfile --extract "$wheel" "$name.wheel"
	cmp "$name/$program" "$name".wheel/*.data/scripts/$program
	cmp "$name/THIRD_PARTY_NOTICES.txt" "$name".wheel/*.dist-info/licenses/THIRD_PARTY_NOTICES.txt
done

cd "sudoku_${version}_linux_$arch"
expect 0 "sudoku version $version" ./sudoku version
expect_main_job ./sudoku
expect 0 --require cat man/sudoku-check.1
expect 0 __start_sudoku bash -c 'source completions/sudoku.bash && complete -p sudoku'
