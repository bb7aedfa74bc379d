# Clones the last commit, installs the command, and builds another module against the library.
set -euo pipefail
source .ci/assert.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git clone --quiet "file://$PWD" "$scratch/clone"
cd "$scratch"
GOBIN=$scratch/bin go install -C clone -trimpath ./cmd/sudoku
expect_main_job bin/sudoku

cp -r clone/.ci/consumer consumer
cd consumer
go mod init example.org/consumer
go mod edit -replace example.com/sudoku=../clone
go mod tidy
go build -trimpath
expect 0 'line 1: valid true, textbook true, []' ./consumer <../good.txt
expect 0 'line 2: valid false, textbook false, [8 appears twice in column 1' ./consumer <../bad.txt

# The library guide's steps, with git sent to the clone in place of a host.
mkdir ../game
cd ../game
cp ../clone/examples/game/main.go .
export GOPRIVATE=git.invalid GIT_CONFIG_COUNT=1
export GIT_CONFIG_KEY_0=url.file://$scratch/clone.insteadOf GIT_CONFIG_VALUE_0=https://git.invalid/sudoku
go mod init game
go mod edit -replace "example.com/sudoku=git.invalid/sudoku.git@$(git -C ../clone rev-parse HEAD)"
go mod tidy
expect 0 'r1c1=5 is played' go run . r1c1=5
