package main

import "fmt"

// A summary describes some cells of every board in a group, in one or more
// planes of a byte a board.
type summary []vec

// A rule judges the 27 units from their summaries.
type rule interface {
	summarize(band int, cell vec) summary
	row(band int, s summary)
	box(band, stack int, s summary)
	column(stack int, s summary)
}

// walkUnits shows every unit to r, combining summaries with merge.
//
// It goes down one pillar of three cells at a time, which serves both a box and
// a column. The band's rows and the box stay in registers; columns wait in memory.
//
//	0 3 6 |  9 12 15 | 18 21 24
//	1 4 7 | 10 13 16 | 19 22 25    the order within a band
//	2 5 8 | 11 14 17 | 20 23 26
func walkUnits(g *group, r rule, merge op) {
	m := g.m
	join := func(s, earlier summary) summary {
		if earlier == nil {
			return s
		}
		joined := make(summary, len(s))
		for plane := range s {
			joined[plane] = m.do(merge, s[plane], earlier[plane])
		}
		return joined
	}

	var columns [9]summary
	for band := range 3 {
		var rows [3]summary
		for stack := range 3 {
			m.comment(fmt.Sprintf("Box %d.", band*3+stack+1))
			var box summary
			for column := stack * 3; column < stack*3+3; column++ {
				var pillar summary
				for i := range rows {
					cell := r.summarize(band, g.cell((band*3+i)*9+column))
					rows[i], pillar = join(cell, rows[i]), join(cell, pillar)
				}
				box = join(pillar, box)
				if whole := join(pillar, columns[column]); band == 2 {
					r.column(stack, whole)
				} else {
					columns[column] = stashSummary(m, whole)
				}
			}
			r.box(band, stack, box)
		}
		for _, row := range rows {
			r.row(band, row)
		}
	}
}

func stashSummary(m machine, s summary) summary {
	var stashed summary
	for _, plane := range s {
		stashed = append(stashed, stash(m, plane))
	}
	return stashed
}
