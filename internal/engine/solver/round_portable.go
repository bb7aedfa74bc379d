package solver

// The portable code masks q with 7 to spare itself bounds checks.

// roundPortable is the definition of a round: it sums up every box, sweeps the
// boxes twice, and judges the result. It may skip lanes that are not busy.
func roundPortable(boards *laneBoards, busy laneSet) outcome {
	var dead, solved, stalled vector
	for q := range len(vector{}) {
		if busy>>(4*q)&0xf == 0 {
			continue
		}
		for b := range boards {
			boards[b].sumUp(q)
		}
		halfway, total := boards.sweep(q), boards.sweep(q)
		dead[q] = boards.dead(q)
		// Where a row has every digit, its cells add up to allDigits only if
		// they share none.
		solved[q] = equalLanes(total, 9*quadFull)
		stalled[q] = equalLanes(total, halfway)
	}
	return outcome{dead.nonZero(), solved.nonZero(), stalled.nonZero()}
}

// sweep narrows each box in turn, so that later boxes gain from earlier ones.
// It returns the sum of all cells, which falls with every candidate removed.
func (boards *laneBoards) sweep(q int) (total quad) {
	q &= 7
	for band := uint(0); band < 9; band += 3 {
		for stack := range uint(3) {
			b := &boards[band+stack]
			top, middle, bottom := limitsOf(&b.rows, &boards[band+(stack+1)%3].rows, &boards[band+(stack+2)%3].rows, q)
			left, centre, right := limitsOf(&b.cols, &boards[(band+3)%9+stack].cols, &boards[(band+6)%9+stack].cols, q)
			c := &b.cells
			total += narrow(&c[0][q], top, left) + narrow(&c[1][q], top, centre) + narrow(&c[2][q], top, right)
			total += narrow(&c[3][q], middle, left) + narrow(&c[4][q], middle, centre) + narrow(&c[5][q], middle, right)
			total += narrow(&c[6][q], bottom, left) + narrow(&c[7][q], bottom, centre) + narrow(&c[8][q], bottom, right)
			b.sumUp(q)
		}
	}
	return total
}

// A limit is what the rest of the board says about a triad.
type limit struct{ allowed, optional quad }

// limitsOf reads the limits of a box's triads off the two boxes in line with them.
func limitsOf(own, second, third *[3]triad, q int) (a, b, c limit) {
	fromOutside := func(i int) limit {
		return limit{
			allowed:  second[i].optional[q&7] & third[i].optional[q&7],
			optional: own[i].optional[q&7] & (second[i].present[q&7] | third[i].present[q&7]),
		}
	}
	a, b, c = fromOutside(0), fromOutside(1), fromOutside(2)
	a.allowed &= b.optional & c.optional
	b.allowed &= a.optional & c.optional
	c.allowed &= a.optional & b.optional
	return a, b, c
}

// narrow keeps the candidates that both triads of a cell allow. A digit optional
// in neither must stand where they cross, and displaces the rest.
func narrow(cell *quad, row, col limit) quad {
	optional := row.optional | col.optional
	*cell &= row.allowed & col.allowed &^ (optional & fillNonEmpty(optional^quadFull))
	return *cell
}

// sumUp derives a box's triads from its cells. It is written out in full
// because the compiler keeps no array in registers.
func (b *laneBox) sumUp(q int) {
	q &= 7
	c0, c1, c2 := b.cells[0][q], b.cells[1][q], b.cells[2][q]
	c3, c4, c5 := b.cells[3][q], b.cells[4][q], b.cells[5][q]
	c6, c7, c8 := b.cells[6][q], b.cells[7][q], b.cells[8][q]
	s0, s1, s2 := ifSingle(c0), ifSingle(c1), ifSingle(c2)
	s3, s4, s5 := ifSingle(c3), ifSingle(c4), ifSingle(c5)
	s6, s7, s8 := ifSingle(c6), ifSingle(c7), ifSingle(c8)
	setTriads(&b.rows, q, c0|c1|c2, c3|c4|c5, c6|c7|c8, s0|s1|s2, s3|s4|s5, s6|s7|s8)
	setTriads(&b.cols, q, c0|c3|c6, c1|c4|c7, c2|c5|c8, s0|s3|s6, s1|s4|s7, s2|s5|s8)
}

func setTriads(t *[3]triad, q int, present0, present1, present2, singles0, singles1, singles2 quad) {
	t[0].present[q], t[0].optional[q] = present0, (present1|present2)&^singles0
	t[1].present[q], t[1].optional[q] = present1, (present0|present2)&^singles1
	t[2].present[q], t[2].optional[q] = present2, (present0|present1)&^singles2
}

func (boards *laneBoards) dead(q int) quad {
	q &= 7
	alive := quadFull
	for n := range uint(9) {
		for i := range boards[n].cells {
			alive &= fillNonEmpty(boards[n].cells[i][q])
		}
		var inRow, inColumn, inBox quad
		for i := range uint(3) {
			inRow |= boards[n-n%3+i].rows[n%3].present[q]
			inColumn |= boards[n/3+3*i].cols[n%3].present[q]
			inBox |= boards[n].rows[i].present[q]
		}
		alive &= inRow & inColumn & inBox
	}
	return alive ^ quadFull
}

func (v *vector) nonZero() (set laneSet) {
	for lane, value := range v.lanes() {
		if value != 0 {
			set |= 1 << lane
		}
	}
	return set
}
