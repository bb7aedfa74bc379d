package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A row is a piece of work of ours, alone or beside its rivals.
type row struct {
	work   string
	ours   *contender
	rivals []*contender

	release *contender // the same work by the released build, or nil
}

func newRow(work string, ours *contender, rivals ...*contender) row {
	return row{work: work, ours: ours, rivals: rivals}
}

func (r row) listRivals(nanoseconds func(sample) float64) string {
	var rivals []string
	for _, rival := range r.rivals {
		rivals = append(rivals, rival.name+": "+duration(nanoseconds(rival.best)))
	}
	return strings.Join(rivals, "; ")
}

// compared gives a figure made from our time a board over the fastest rival's.
func (r row) compared(figure func(ratio float64) float64) string {
	if len(r.rivals) == 0 {
		return ""
	}
	fastest := slices.MinFunc(r.rivals, func(a, b *contender) int { return cmp.Compare(a.best.perBoard(), b.best.perBoard()) })
	return factor(figure(r.ours.best.perBoard() / fastest.best.perBoard()))
}

func factor(times float64) string {
	switch {
	case times >= 10:
		return grouped(int(times+0.5)) + "x"
	case times >= 0.1:
		return fmt.Sprintf("%.2fx", times)
	default:
		return fmt.Sprintf("%.2gx", times)
	}
}
