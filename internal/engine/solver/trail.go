package solver

import "math/bits"

// A literal claims that a candidate is placed (even) or ruled out (odd).
type literal uint16

func placed(c candidate) literal   { return literal(c) << 1 }
func ruledOut(c candidate) literal { return literal(c)<<1 | 1 }

func (l literal) candidate() candidate { return candidate(l >> 1) }
func (l literal) negated() literal     { return l ^ 1 }
func (l literal) isPlacement() bool    { return l&1 == 0 }

// A cause is why a literal holds: a kind in the low bits, and above them the
// number of a candidate, group or clause.
type cause uint32

const (
	byChoice cause = iota // a guess, or a fact that holds before any guess
	byRival               // a candidate of the same group is placed
	byGroup               // the rest of a group is ruled out
	byClause              // the rest of a learnt clause is false

	causeKindBits = 2
)

func (c cause) of(n int) cause { return c | cause(n)<<causeKindBits }
func (c cause) kind() cause    { return c & (1<<causeKindBits - 1) }
func (c cause) number() int    { return int(c >> causeKindBits) }

// A deadEnd is a literal that has a cause although its negation holds.
type deadEnd struct {
	literal literal
	cause   cause
}

// A trail is the state of the learning search: what holds, in what order, and why.
type trail struct {
	cover
	holds      []bool   // by literal
	origins    []origin // by candidate, while it is decided
	open       []uint32 // by group: a bit for each member not ruled out
	literals   []literal
	guesses    []int // where in literals each guess stands
	propagated int   // how many literals have had their consequences drawn
}

type origin struct {
	cause cause
	level int32 // the number of guesses in force
}

func (t *trail) reset(layout Layout) {
	if table := layout.table(); t.table != table {
		t.cover = newCover(table)
	}
	t.holds = resized(t.holds, 2*len(t.seats))
	clear(t.holds)
	t.origins = resized(t.origins, len(t.seats))
	t.open = resized(t.open, t.groups())
	for g := range t.open {
		t.open[g] = 1<<t.size - 1
	}
	t.literals = resized(t.literals, len(t.seats))[:0]
	t.guesses, t.propagated = t.guesses[:0], 0
}

func (t *trail) level() int { return len(t.guesses) }

func (t *trail) levelOf(l literal) int { return int(t.origins[l.candidate()].level) }

// assert makes an undecided literal hold.
func (t *trail) assert(l literal, why cause) {
	t.holds[l] = true
	t.origins[l.candidate()] = origin{why, int32(t.level())}
	t.literals = append(t.literals, l)
	t.toggleSeats(l)
}

func (t *trail) toggleSeats(l literal) {
	if !l.isPlacement() {
		for _, s := range t.seats[l.candidate()] {
			t.open[s.group] ^= 1 << (s.index & 31)
		}
	}
}

func (t *trail) guess(l literal) {
	t.guesses = append(t.guesses, len(t.literals))
	t.assert(l, byChoice)
}

// backtrack keeps the first level guesses and their consequences.
func (t *trail) backtrack(level int) {
	if level >= t.level() {
		return
	}
	keep := t.guesses[level]
	for _, l := range t.literals[keep:] {
		t.holds[l] = false
		t.toggleSeats(l)
	}
	t.literals, t.guesses, t.propagated = t.literals[:keep], t.guesses[:level], keep
}

// ruleOutRivals draws the consequences of placing c.
func (t *trail) ruleOutRivals(c candidate) (end deadEnd, dead bool) {
	why := byRival.of(int(c))
	for _, s := range t.seats[c] {
		members := t.group(int(s.group))
		for rivals := t.open[s.group] &^ (1 << s.index); rivals != 0; rivals &= rivals - 1 {
			out := ruledOut(members[bits.TrailingZeros32(rivals)])
			if t.holds[out.negated()] {
				return deadEnd{out, why}, true
			}
			t.assert(out, why)
		}
	}
	return deadEnd{}, false
}

// placeSingles draws the consequences of ruling out c.
func (t *trail) placeSingles(c candidate) (end deadEnd, dead bool) {
	for _, s := range t.seats[c] {
		open := t.open[s.group]
		if open&(open-1) != 0 {
			continue
		}
		why := byGroup.of(int(s.group))
		if open == 0 {
			return deadEnd{placed(c), why}, true
		}
		if single := placed(t.group(int(s.group))[bits.TrailingZeros32(open)]); !t.holds[single] {
			t.assert(single, why)
		}
	}
	return deadEnd{}, false
}
