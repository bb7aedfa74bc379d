// Package judge turns records into results: by the rules, by search, by their
// answers and by a house style. It knows nothing of files or printing.
package judge

import (
	"sync/atomic"

	"example.com/sudoku/internal/check/style"
	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/read/fastpath"
)

// DefaultBudget is the number of search steps that a board may take.
const DefaultBudget = solver.DefaultBudget

// A Task is what a run is for.
type Task uint8

// The tasks.
const (
	Checking Task = iota
	Solving
	Grades
	Remembering // reference boards, which are not judged
)

// A Requirement is what each board must be.
type Requirement string

// The requirements. The zero value means Valid.
const (
	Valid    Requirement = "valid"
	Solvable Requirement = "solvable"
	Unique   Requirement = "unique"
	Minimal  Requirement = "minimal"
	Solved   Requirement = "solved"
)

// Requirements lists them, the default first.
func Requirements() []Requirement { return []Requirement{Valid, Solvable, Unique, Minimal, Solved} }

// An Engine is an algorithm that says whether a plain 9x9 board is valid.
type Engine string

// The engines. The zero value means Auto.
const (
	Auto    Engine = "auto"
	Bitmask Engine = "bitmask"
	HashSet Engine = "hashset"
)

// Engines lists them, the default first.
func Engines() []Engine { return []Engine{Auto, Bitmask, HashSet} }

// Checks are what the user asks of each board. The zero value is ready to use.
type Checks struct {
	Require  Requirement
	Engine   Engine
	Budget   int64 // search steps a board; 0 for DefaultBudget
	Clues    style.Clues
	Symmetry style.Symmetry
}

func (c *Checks) searches() bool {
	return c.Require == Solvable || c.Require == Unique || c.Require == Minimal
}

// solutionLimit is how many solutions settle the requirement.
func (c *Checks) solutionLimit() int {
	if c.Require == Solvable {
		return 1
	}
	return 2
}

func (c *Checks) usesReference() bool { return c.Engine == Bitmask || c.Engine == HashSet }

// A Config is what the judges of one run share.
type Config struct {
	Checks
	Task Task

	// All asks for the results of passing boards too. Write, if set, appends one's
	// output, and is then called in place of keeping it, unless it appends nothing. It
	// may run on any worker. Drafts has it write Result.Draft for the results that are kept.
	All, Drafts bool
	Write       func(dst []byte, passing *Result) []byte

	// WriteRun, if set, appends the same as Write for some records of a run of text that pass with no search.
	WriteRun func(dst []byte, origins Origins, run *fastpath.Run, from, to int) []byte

	// Followed asks for every Stretch.
	Followed bool

	// HintShapes looks for other boxes under which a board with a conflict has none.
	HintShapes bool
	// Repeats, if set, is told of every whole board.
	Repeats *Repeats

	// Unheard is set once no further finding will be reported.
	Unheard atomic.Bool
}

// IsCostly reports whether a board takes far longer to judge than to read.
func (c *Config) IsCostly() bool {
	return c.searches() || c.usesReference() || c.Repeats != nil && c.Repeats.isCostly()
}

// OnlyCounts reports whether all that is wanted of a board that the kernel passes is to count it.
func (c *Config) OnlyCounts() bool {
	return !c.needsRecords() && !c.All && !c.searches() && c.Require != Solved && c.Repeats == nil
}

// needsRecords reports whether the kernel's verdict on a board says too little.
func (c *Config) needsRecords() bool {
	return c.usesReference() || c.Require == Minimal || c.Clues != (style.Clues{}) || c.Symmetry != "" ||
		c.All && (c.Write == nil || c.Repeats != nil) || c.Task == Grades
}
