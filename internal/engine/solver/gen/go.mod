module example.com/sudoku/internal/engine/solver/gen

go 1.26.0

require github.com/mmcloughlin/avo v0.6.0

require (
	example.com/sudoku/internal/engine/kernel/gen v0.0.0
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

replace example.com/sudoku/internal/engine/kernel/gen => ../../kernel/gen
