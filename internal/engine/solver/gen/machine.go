package main

// A vector is as many 16-bit lanes as a machine's registers hold. It is a
// register or an address; a machine loads an address each time it needs it.
type vector any

// An address is a general register and an offset from it.
type address struct {
	base   any
	offset int
}

func (a address) plus(bytes int) address { return address{a.base, a.offset + bytes} }

// An op works on two vectors, lane by lane.
type op int

const (
	and op = iota
	or
	notAnd // the second without the bits of the first
	add
	least
	equal // all ones where they are equal, else 0
)

// A machine writes the round for one kind of processor.
type machine interface {
	// constant has n in every lane. Constants and tables come before beginRound.
	constant(name string, n uint16) vector
	table(name string, entries []uint16) (locate func() address)

	// beginRound returns the address of the first lane to work on.
	beginRound() address
	// setResult makes a bit of each lane, which is all ones or 0.
	setResult(name string, mask vector)
	endRound()

	comment(text string)
	repeat(label string, times int, body func())

	// cursor returns the same address with a base of its own, for advance to move.
	cursor(a address) address
	advance(a address, bytes int)
	// displace moves an address on by an entry of a table.
	displace(a, entry address) address

	// hold loads a vector into a register, unless it is in one.
	hold(v vector) vector
	// store returns where v is best read from next: its register, if the
	// machine can spare that, or else the address.
	store(to address, v vector) vector
	do(o op, a, b vector) vector
	// ifSingle empties each set of more than one digit.
	ifSingle(sets vector) vector

	// A counter is the only kind of vector that changes.
	counter() vector
	addTo(counter, v vector)
	// restart clears a counter, and returns what it held.
	restart(counter vector) vector
}

// fold combines vectors from left to right.
func fold(m machine, o op, first vector, rest ...vector) vector {
	for _, next := range rest {
		first = m.do(o, first, next)
	}
	return first
}
