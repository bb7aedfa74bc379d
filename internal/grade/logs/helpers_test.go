package logs

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/plan"
)

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	wrong    = "354678912672195348198342567859761423426853791713924856961537284287419635345286179"
	other    = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
)

var values = [][2]string{
	{"PUZZLE", puzzle}, {"PROMPT", "Solve this Sudoku:\n" + puzzle + "\nUse tags."}, {"OTHER", "Here is an example:\n" + other},
	{"KEY", solution}, {"COPY", wrong}, {"A", "I think that it is\n" + wrong}, {"B", "I give up."},
}

// expand puts each value in place of its name: after $ as JSON, and after @ as it is.
func expand(template string) string {
	for _, v := range values {
		quoted, _ := json.Marshal(v[1])
		template = strings.NewReplacer("$"+v[0], string(quoted), "@"+v[0], v[1]).Replace(template)
	}
	return template
}

// A reading is all that a log gave.
type reading struct {
	records []*plan.Record
	roles   plan.Roles
	unread  []string
	err     error
}

func readLog(template string, mode Mode, opts read.Options) (got reading) {
	r := read.New(strings.NewReader(expand(template)), "", Reading(opts, mode))
	for {
		switch event, err := r.Read(); {
		case errors.Is(err, io.EOF):
			return got
		case err != nil:
			got.err = err
			return got
		case event.Record != nil:
			got.records = append(got.records, event.Record)
		case event.Roles != nil:
			got.roles = *event.Roles
		case event.Unread != nil:
			got.unread = append(got.unread, event.Unread.Reason)
		}
	}
}

// String names the samples of each record, as in "A B; KEY", or gives the error.
func (r reading) String() string {
	if r.err != nil {
		return r.err.Error()
	}
	var records []string
	for _, record := range r.records {
		var samples []string
		if record.Err == nil && record.Puzzle.Grid.String() != puzzle {
			samples = append(samples, "another puzzle:")
		}
		for _, v := range record.Responses {
			name, squeeze := "?", func(s string) string { return strings.Join(strings.Fields(s), "") }
			for _, known := range append(values, [2]string{"-", ""}) {
				if squeeze(known[1]) == squeeze(Text(v)) {
					name = known[0]
				}
			}
			samples = append(samples, name)
		}
		records = append(records, strings.Join(samples, " "))
	}
	return strings.Join(records, "; ")
}
