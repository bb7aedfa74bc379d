// Package arm64 numbers the registers of NEON routines, for the generators of
// the kernel and the solver.
package arm64

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Listing is an arm64 routine whose registers have no numbers yet. It does
// for NEON the part of avo's work that these routines need.
type Listing []instruction

// An instruction is a format for fmt, in which a *Register prints as its number.
type instruction struct {
	format string
	args   []any
}

// A Register lives from the instruction that defines it to the last that uses it.
type Register struct {
	bank        Bank
	first, last int
}

// A Bank is the registers of one kind.
type Bank struct {
	name string
	size int
}

var (
	General = Bank{"general", 16} // the linker and the runtime claim some of the rest
	Vector  = Bank{"vector", 32}
)

// Add adds an instruction.
func (l *Listing) Add(format string, args ...any) {
	for _, r := range registersIn(args) {
		r.last = len(*l)
	}
	*l = append(*l, instruction{format, args})
}

// Define adds an instruction whose last operand is a new register.
func (l *Listing) Define(b Bank, format string, args ...any) *Register {
	r := &Register{bank: b, first: len(*l)}
	l.Add(format, append(args, r)...)
	return r
}

// CloseLoop keeps the registers that a loop takes from outside alive to its end.
func (l Listing) CloseLoop(start int) {
	for _, in := range l[start:] {
		for _, r := range registersIn(in.args) {
			if r.first < start {
				r.last = len(l)
			}
		}
	}
}

// String gives each register the lowest number that is free when it is defined.
func (l Listing) String() string {
	var text strings.Builder
	owners := map[Bank][]*Register{}
	for at, in := range l {
		args := slices.Clone(in.args)
		// The result comes last, so it may take the number of a dying input.
		for i, r := range registersIn(in.args) {
			if r.first == at {
				owners[r.bank] = claim(owners[r.bank], r)
			}
			args[i] = slices.Index(owners[r.bank], r)
		}
		if !strings.HasSuffix(in.format, ":") {
			text.WriteByte('\t')
		}
		fmt.Fprintf(&text, in.format+"\n", args...)
	}
	return text.String()
}

func claim(owners []*Register, r *Register) []*Register {
	if free := slices.IndexFunc(owners, func(owner *Register) bool { return owner.last <= r.first }); free >= 0 {
		owners[free] = r
		return owners
	}
	if len(owners) == r.bank.size {
		panic("out of " + r.bank.name + " registers")
	}
	return append(owners, r)
}

func registersIn(args []any) iter.Seq2[int, *Register] {
	return func(yield func(int, *Register) bool) {
		for i, arg := range args {
			if r, ok := arg.(*Register); ok && !yield(i, r) {
				return
			}
		}
	}
}
