package solver

import "math/bits"

// A chooser picks the learning search's guesses. It prefers groups, be they
// cells or digits in a unit, that are small and took part in recent dead ends.
// It counts in integers, so that every processor makes the same choices.
type chooser struct {
	activity  []uint64 // by group
	increment uint64
	lastDigit []uint32 // by cell, as a bit: what it held when the search last backed out of it
}

const (
	firstIncrement = 1 << 10
	maxIncrement   = 1 << 40
	rescaleShift   = 24
)

// sizeWeight is inverse to a group's open members, and 0 once it is settled.
var sizeWeight = func() (weights [33]uint64) {
	for size := 2; size <= maxSize; size++ {
		weights[size] = 1 << 10 / uint64(size)
	}
	return weights
}()

func (c *chooser) reset(rules *cover) {
	c.activity = resized(c.activity, rules.groups())
	for g := range c.activity {
		c.activity[g] = 1
	}
	c.increment = firstIncrement
	c.lastDigit = resized(c.lastDigit, rules.size*rules.size)
	clear(c.lastDigit)
}

func (c *chooser) bump(rules *cover, culprit candidate) {
	for _, s := range rules.seats[culprit] {
		c.activity[s.group] += c.increment
	}
}

// age makes later dead ends count for more than earlier ones.
func (c *chooser) age() {
	c.increment += c.increment / 20
	if c.increment > maxIncrement {
		c.increment >>= rescaleShift
		for g := range c.activity {
			c.activity[g] = c.activity[g]>>rescaleShift | 1
		}
	}
}

// remember notes the placed digits, so that the search can return to the parts
// of the board that it had already settled.
func (c *chooser) remember(t *trail) {
	for cell := range c.lastDigit {
		open, last := t.open[cell], c.lastDigit[cell]
		if open&(open-1) == 0 {
			last = open
		}
		c.lastDigit[cell] = last
	}
}

// choose returns a placement to try, or false when the board is full.
func (c *chooser) choose(t *trail) (literal, bool) {
	best, bestScore := -1, uint64(0)
	activity := c.activity[:len(t.open)]
	for g, open := range t.open {
		if score := activity[g] * sizeWeight[bits.OnesCount32(open)]; score > bestScore {
			best, bestScore = g, score
		}
	}
	if best < 0 {
		return 0, false
	}
	members := t.group(best)
	for open := t.open[best]; open != 0; open &= open - 1 {
		member := members[bits.TrailingZeros32(open)]
		if inCell := t.seats[member][0]; c.lastDigit[inCell.group] == 1<<inCell.index {
			return placed(member), true
		}
	}
	return placed(members[bits.TrailingZeros32(t.open[best])]), true
}
