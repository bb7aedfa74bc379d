package report

import (
	"strconv"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/grade/stats"
	"example.com/sudoku/internal/read/text"
)

// AppendSummary appends the JSON object that ends a run.
func (k Kind) AppendSummary(dst []byte, s *pipeline.Summary, interrupted bool) []byte {
	o := object{append(dst, '{')}
	o.text("type", "summary")
	if k == Grades {
		o.scores(&s.Scores, s.HasRates())
		o.groups(s)
	} else {
		o.number("boards", s.Boards)
		o.counts("verdicts", s.Verdicts[:], func(i int) string { return judge.Verdict(i).String() })
	}
	if o.number("skipped_lines", s.SkippedLines); k == Boards {
		o.number("answers_checked", s.Answers)
	}
	if s.HasReferences {
		o.number("references", s.References)
		o.number("leaked", s.Leaked)
		o.rate("leaked_share", s.Leaked, s.Boards)
	}
	o.list("unread", len(s.Unread), func(i int) { o.unread(&s.Unread[i]) })
	o.unlessZero("unread_not_shown", s.MoreUnread)
	o.unlessZero("passed_over_files", s.PassedOver)
	o.unlessZero("findings_not_shown", s.Unreported)
	o.unlessZero("errors", s.Problems)
	if interrupted {
		o.boolean("interrupted", true)
	}
	return o.close()
}

func (o *object) unread(u *pipeline.Unread) {
	o.json = append(o.json, '{')
	o.place(u.Origin, text.Position{})
	o.optional("field", u.Field)
	o.text("reason", u.Reason)
	o.close()
}

func (o *object) scores(s *pipeline.Scores, hasRates bool) {
	rate := o.rate
	if !hasRates {
		rate = func(name string, _, _ int) { o.rate(name, 0, 0) }
	}
	o.number("records", s.Samples)
	o.number("graded", s.Graded())
	o.counts("outcomes", s.Outcomes[:], func(i int) string { return judge.Outcome(i).String() })
	rate("solve_rate", s.Outcomes[judge.Correct], s.Graded())
	o.number("blank_cells", s.Blanks)
	o.number("blank_cells_correct", s.Right)
	rate("blank_cell_accuracy", s.Right, s.Blanks)
	o.number("blank_cell_samples_left_out", s.Unmeasured)
	o.number("puzzles", len(s.Tallies))
	if low, high, ok := stats.Interval(s.Tallies); ok && hasRates {
		o.list("solve_rate_interval", 2, func(i int) { o.json = appendFloat(o.json, [...]float64{low, high}[i]) })
	} else {
		o.json = append(o.key("solve_rate_interval"), "null"...)
	}
	if passes := passAtK(s); passes != nil && hasRates {
		o.nested("pass_at_k", func() {
			for _, pass := range passes {
				o.json = appendFloat(o.key(strconv.Itoa(pass.K)), pass.Rate)
			}
		})
	}
}

// passAtK is nil unless some puzzle has several samples.
func passAtK(s *pipeline.Scores) []stats.Pass {
	if s.Graded() == len(s.Tallies) {
		return nil
	}
	return stats.PassAtK(s.Tallies)
}

func (o *object) groups(s *pipeline.Summary) {
	if s.By == "" {
		return
	}
	o.nested("groups", func() {
		for i, name := range s.GroupNames() {
			if i > 0 {
				o.json = append(o.json, ',')
			}
			o.json = append(appendJSONString(o.json, name), ":{"...)
			o.scores(s.Groups[name], s.HasRates())
			o.close()
		}
	})
}

func appendFloat(dst []byte, f float64) []byte { return strconv.AppendFloat(dst, f, 'f', -1, 64) }

func (o *object) counts(name string, counts []int, nameOf func(int) string) {
	o.nested(name, func() {
		for i, n := range counts {
			o.unlessZero(nameOf(i), n)
		}
	})
}

func (o *object) rate(name string, part, whole int) {
	if whole == 0 {
		o.json = append(o.key(name), "null"...)
		return
	}
	o.json = appendFloat(o.key(name), float64(part)/float64(whole))
}
