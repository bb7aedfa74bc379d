package main

const sweepsPerRound = 2

// round writes the twin of the solver's roundPortable.
func round(m machine) {
	none, full := m.constant("none", 0), m.constant("full", allDigits)
	solvedTotal := m.constant("solvedTotal", 9*allDigits)
	locateTable := m.table("neighbourhoods", neighbourhoodOffsets())
	first := box{m.beginRound()}

	m.comment("Sum up every box.")
	current := box{m.cursor(first.address)}
	m.repeat("survey", 9, func() {
		sumUp(m, current, current.cells())
		m.advance(current.address, boxSize)
	})

	m.comment("Narrow each box in turn, keeping the total of all cells.")
	total := m.counter()
	var halfway vector
	m.repeat("sweep", sweepsPerRound, func() {
		halfway = m.restart(total)
		entry := locateTable()
		m.repeat("box", 9, func() {
			boxes := readNeighbourhood(m, entry, first)
			sumUp(m, boxes.own, narrow(m, boxes, full, total))
			m.advance(entry, neighbourhoodSize)
		})
	})

	m.comment("Judge each lane.")
	m.setResult("dead", m.do(equal, alive(m, first, full), none))
	m.setResult("solved", m.do(equal, total, solvedTotal))
	m.setResult("stalled", m.do(equal, total, halfway))
	m.endRound()
}

// sumUp derives a box's triads from its cells, in every lane.
//
//	c0 c1 c2 -> row triad 0     present  = the OR of its three cells
//	c3 c4 c5 -> row triad 1     optional = present in a parallel triad of the box,
//	c6 c7 c8 -> row triad 2                and no single of its own
//	 v  v  v
//	column triads
func sumUp(m machine, b box, cells [9]vector) {
	var rows, cols [3]tally
	for i, cell := range cells {
		cell = m.hold(cell)
		single := m.ifSingle(cell)
		rows[i/3].include(m, cell, single)
		cols[i%3].include(m, cell, single)
	}
	storeTriads(m, b.rows(), rows)
	storeTriads(m, b.cols(), cols)
}

type tally struct{ present, singles vector }

func (t *tally) include(m machine, cell, single vector) {
	if t.present == nil {
		*t = tally{cell, single}
	} else {
		*t = tally{m.do(or, t.present, cell), m.do(or, t.singles, single)}
	}
}

func storeTriads(m machine, to triads, from [3]tally) {
	for i, t := range from {
		m.store(to.present(i), t.present)
		m.store(to.optional(i), m.do(notAnd, t.singles, m.do(or, from[(i+1)%3].present, from[(i+2)%3].present)))
	}
}

type limits struct{ allowed, optional [3]vector }

// limitsOf finds what the rest of the band, or stack, says about a box's triads.
//
//	own   second  third
//	 T      a       b      a digit is optional in T only if present in a or b;
//	 c      .       .      it is allowed in T only if optional in a, b, c and d
//	 d      .       .
func limitsOf(m machine, own, second, third triads) (l limits) {
	for i := range 3 {
		l.optional[i] = m.do(and, m.do(or, second.present(i), third.present(i)), own.optional(i))
	}
	for i := range 3 {
		l.allowed[i] = fold(m, and, l.optional[(i+1)%3], l.optional[(i+2)%3], second.optional(i), third.optional(i))
	}
	return l
}

// narrow removes candidates from a box's cells, adds the cells to total, and
// returns them.
//
//	. | .
//	- X -   X keeps what both of its triads allow. If some digit is optional in
//	. | .   neither, it must stand where they cross, and X keeps nothing else.
func narrow(m machine, n neighbourhood, full, total vector) (cells [9]vector) {
	rows := limitsOf(m, n.own.rows(), n.band[0].rows(), n.band[1].rows())
	cols := limitsOf(m, n.own.cols(), n.stack[0].cols(), n.stack[1].cols())
	for r := range 3 {
		for c := range 3 {
			optional := m.do(or, rows.optional[r], cols.optional[c])
			displaced := m.do(notAnd, m.do(equal, optional, full), optional)
			cell := fold(m, and, m.do(notAnd, displaced, n.own.cell(r, c)), rows.allowed[r], cols.allowed[c])
			cells[3*r+c] = m.store(n.own.cell(r, c), cell)
			m.addTo(total, cell)
		}
	}
	return cells
}

// alive is 0 in the lanes with an empty cell, or a unit that lacks a digit.
//
//	box 0   box 1   box 2
//	 T   |   T   |   T      a unit has the digits present in its three triads
func alive(m machine, first box, full vector) vector {
	inEveryUnit, smallest := m.hold(full), m.hold(full)
	for n := range 9 {
		b, band, stack, line := first.next(n), first.next(n/3*3), first.next(n/3), n%3
		for _, unit := range [][3]address{
			{band.rows().present(line), band.next(1).rows().present(line), band.next(2).rows().present(line)},
			{stack.cols().present(line), stack.next(3).cols().present(line), stack.next(6).cols().present(line)},
			{b.rows().present(0), b.rows().present(1), b.rows().present(2)},
		} {
			inEveryUnit = m.do(and, inEveryUnit, fold(m, or, unit[0], unit[1], unit[2]))
		}
		cells := b.cells()
		smallest = m.do(least, smallest, fold(m, least, cells[0], cells[1:]...))
	}
	return m.do(and, smallest, m.do(equal, inEveryUnit, full))
}
