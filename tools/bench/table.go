package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A table is one of those in docs/performance.md.
type table struct {
	title   string
	columns []column
}

type column struct {
	title string
	cell  func(row) string
}

var (
	work        = column{"Work", func(r row) string { return r.work }}
	took        = column{"Time", func(r row) string { return duration(r.ours.best.nanoseconds) }}
	perBoard    = column{"A board", func(r row) string { return duration(r.ours.best.perBoard()) }}
	peak        = column{"Peak memory", func(r row) string { return memory(r.ours.best) }}
	against     = column{"Against", func(r row) string { return r.listRivals(func(s sample) float64 { return s.nanoseconds }) }}
	againstEach = column{"Against, a board", func(r row) string { return r.listRivals(sample.perBoard) }}
	ratio       = column{"Ratio of times", func(r row) string { return r.compared(func(ratio float64) float64 { return ratio }) }}
	speedUp     = column{"Times as fast", func(r row) string { return r.compared(func(ratio float64) float64 { return 1 / ratio }) }}

	overRelease = column{"Over the release", func(r row) string {
		if r.release == nil {
			return ""
		}
		return factor(r.ours.best.nanoseconds / r.release.best.nanoseconds)
	}}

	datasetTable = &table{"Data sets", []column{work, took, peak, against, ratio, overRelease}}
	shapeTable   = &table{"Other sizes, rules and shapes", []column{work, took, peak, against, ratio}}
	lineTable    = &table{"Lines", []column{work, took, peak, against, ratio}}
	growthTable  = &table{"Ten times the size", []column{
		work,
		{"A board", func(r row) string { return duration(r.rivals[0].best.perBoard()) }},
		{"At ten times", perBoard.cell},
		{"Peak memory", func(r row) string { return memory(r.rivals[0].best) }},
		{"At ten times", peak.cell},
	}}
	workerTable     = &table{"Workers", []column{work, took, against, speedUp}}
	solverTable     = &table{"Solving", []column{work, perBoard, againstEach, ratio}}
	gradeTable      = &table{"Grading", []column{work, took, {"A response", perBoard.cell}, peak, against, ratio}}
	pythonTable     = &table{"Python", []column{work, perBoard, againstEach, ratio}}
	equivalentTable = &table{"Equivalence", []column{work, perBoard, againstEach, ratio}}
	matchTable      = &table{"Duplicates and leaks", []column{work, took, perBoard, peak, {"Bytes a different board", func(r row) string {
		return fmt.Sprintf("%.0f", r.ours.best.peakBytes/float64(r.ours.best.boards))
	}}}}
	libraryTable = &table{"Library", []column{work, perBoard, {"Allocations", func(r row) string {
		return fmt.Sprintf("%.0f", r.ours.best.allocations)
	}}, againstEach, speedUp}}
	engineTable = &table{"Engines", []column{work, took, against, speedUp}}
)

func preamble(opts options) string {
	return fmt.Sprintf("## Figures\n\n%s; `--runs %d --scale %g`.\n", hardware(), opts.runs, opts.scale)
}

func (t *table) head() string {
	titles := t.join(func(c column) string { return c.title })
	return fmt.Sprintf("\n### %s\n\n%s%s|\n", t.title, titles, strings.Repeat("|---", len(t.columns)))
}

func (t *table) line(r row) string { return t.join(func(c column) string { return c.cell(r) }) }

func (t *table) join(cell func(column) string) string {
	text := "|"
	for _, c := range t.columns {
		text += " " + cell(c) + " |"
	}
	return text + "\n"
}

const mebibyte = 1 << 20

func memory(s sample) string { return fmt.Sprintf("%.0f MiB", s.peakBytes/mebibyte) }

// duration keeps three significant digits.
func duration(nanoseconds float64) string {
	amount := nanoseconds
	for _, unit := range []string{"ns", "µs", "ms"} {
		if amount < 999.5 {
			return fmt.Sprintf("%.3g %s", amount, unit)
		}
		amount /= 1000
	}
	return fmt.Sprintf("%.3g s", amount)
}

// grouped writes 1000000 as "1,000,000".
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
