// Package formattest holds what the tests of the formats share. In their texts $P
// is a puzzle and $S its solution; see Expand.
package formattest

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// The boards of the tests.
const (
	Puzzle   = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
	Solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

var parts = regexp.MustCompile(`(?s)\$([PS])([19,_])«(.*?)»`)

// Expand writes out the boards in a text. $P9«form» is form for each row, $P,«form»
// and $P_«form» the same with commas or spaces between the cells, and $P1«form» form
// for each cell. In a form, @ is the row or the cell, and ^ and ~ are the numbers of
// its row and column.
func Expand(template string) string {
	template = parts.ReplaceAllStringFunc(template, func(part string) (written string) {
		m := parts.FindStringSubmatch(part)
		board, width := map[string]string{"P": Puzzle, "S": Solution}[m[1]], cells.ClassicSize
		if m[2] == "1" {
			width = 1
		}
		for i := 0; i < len(board); i += width {
			signs := strings.Join(strings.Split(board[i:i+width], ""), map[string]string{",": ", ", "_": " "}[m[2]])
			written += strings.NewReplacer("@", signs, "^", strconv.Itoa(i/9+1), "~", strconv.Itoa(i%9+1)).Replace(m[3])
		}
		return written
	})
	return strings.NewReplacer("$P", Puzzle, "$S", Solution).Replace(template)
}

// Shorten puts $P and $S for the boards in a text.
func Shorten(written string) string {
	return strings.NewReplacer(Puzzle, "$P", Solution, "$S").Replace(written)
}

// A Syntax sets a stream up to read its input.
type Syntax func(*format.Stream)

// Loose returns the syntax of loose text in some formats.
func Loose(formats ...func(*format.Stream) format.Format) Syntax {
	return func(s *format.Stream) {
		for _, f := range formats {
			s.Formats = append(s.Formats, f(s))
		}
	}
}

// Stream returns a stream that is ready for its first step.
func (syntax Syntax) Stream(source io.Reader) *format.Stream {
	settings, _ := cells.NewSettings(sudoku.Shape{}, "")
	s := &format.Stream{In: text.NewInput(source), Cells: settings}
	syntax(s)
	return s
}

// Read returns a stream that has been read to its end.
func (syntax Syntax) Read(source io.Reader) *format.Stream {
	s := syntax.Stream(source)
	for s.Err == nil {
		given := len(s.Items)
		s.Step()
		for _, item := range s.Items[given:] {
			if item.Row != nil && item.Row.Kind == row.Cells && item.Row.Board.Size != 0 {
				s.Cells.Last = item.Row.Board.Size // as whoever takes the rows must
			}
		}
	}
	s.SkipHeld(len(s.Held()), row.Stray)
	return s
}

// Rows returns the rows of a text, which is expanded.
func (syntax Syntax) Rows(template string) (rows []*row.Row) {
	for _, item := range syntax.Read(strings.NewReader(Expand(template))).Items {
		if item.Row != nil {
			rows = append(rows, item.Row)
		}
	}
	return rows
}

// A Case is a name, a text, and what that gives, parted by "; ". The last two are expanded.
//
// A row is its value, after "label=" if it has one. Values are "text", word, null,
// [a list], {an:object}, <cells> with 0 for a blank, <damaged> and <broken>. Other
// items are "kind line" if skipped, and "unread position". An error is its kind and position.
type Case [3]string

// Check reads each case with some kinds of line end, by default all, and with CRLF a byte
// at a time. Every digit must stand where its value says.
func (syntax Syntax) Check(t *testing.T, cases []Case, ends ...string) {
	t.Helper()
	if ends == nil {
		ends = []string{"\n", "\r\n", "\r"}
	}
	for _, c := range cases {
		input, want := Expand(c[1]), strings.NewReplacer(" ]", "]", " }", "}").Replace(Expand(c[2]))
		for _, end := range ends {
			written := strings.ReplaceAll(input, "\n", end)
			var source io.Reader = strings.NewReader(written)
			if end == "\r\n" {
				source = iotest.OneByteReader(source)
			}
			var d describer
			for line := range strings.SplitSeq(input, "\n") {
				d.lines = append(d.lines, []rune(line))
			}
			if got := d.stream(syntax.Read(source)); got != want || d.misplaced != "" {
				t.Errorf("%s, with %q: %s\ngot  %s\nwant %s", c[0], end, d.misplaced, Shorten(got), Shorten(want))
				break
			}
		}
	}
}

type describer struct {
	lines     [][]rune
	misplaced string
}

var errorKinds = map[error]string{text.ErrSyntax: "syntax", text.ErrCutOff: "cut", text.ErrLimit: "limit", text.ErrUnsupported: "unsupported"}

func (d *describer) stream(s *format.Stream) string {
	var all []string
	for _, item := range s.Items {
		switch {
		case item.Skipped != nil:
			all = append(all, fmt.Sprint(item.Skipped.Kind, " ", item.Skipped.Line))
		case item.Unread != nil:
			all = append(all, "unread "+item.Unread.At.String())
		case item.Row.Label.Kind != row.Null:
			all = append(all, item.Row.Label.String()+"="+d.value(&item.Row.Value))
		default:
			all = append(all, d.value(&item.Row.Value))
		}
	}
	if fault, ok := errors.AsType[*text.Error](s.Err); ok && errorKinds[fault.Err] != "" {
		all = append(all, errorKinds[fault.Err]+" "+fault.Position.String())
	} else if !errors.Is(s.Err, io.EOF) {
		all = append(all, s.Err.Error())
	}
	return strings.Join(all, "; ")
}

func (d *describer) value(v *row.Value) string {
	switch v.Kind {
	case row.Null:
		return "null"
	case row.Broken:
		return "<broken>"
	case row.Streamed:
		return "..."
	case row.Cells:
		return d.board(v.Board)
	case row.Text, row.Word:
		return d.scalar(v)
	}
	items := make([]string, len(v.Items))
	for i := range v.Items {
		if items[i] = d.value(&v.Items[i]); v.Kind == row.Object && v.Items[i].Name != "" {
			items[i] = v.Items[i].Name + ":" + items[i]
		}
	}
	if v.Kind == row.List {
		return "[" + strings.Join(items, " ") + "]"
	}
	return "{" + strings.Join(items, " ") + "}"
}

func (d *describer) board(b *cells.RawBoard) string {
	if b.Err != nil {
		return "<damaged>"
	}
	signs, positions := []byte(string(b.Signs)), b.Cells().Positions
	for i, sign := range signs {
		if d.place(rune(sign), positions[i]); cells.Blanks[sign] {
			signs[i] = '0'
		}
	}
	return "<" + string(signs) + ">"
}

func (d *describer) scalar(v *row.Value) string {
	plain := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(v.String())
	locate, within := v.Locator(), text.Position{Line: 1, Column: 1}
	for _, char := range plain {
		d.place(char, locate(within))
		within = within.After([]byte(string(char)))
	}
	if v.Kind == row.Word {
		return plain
	}
	return strconv.Quote(plain)
}

// place notes a digit that stands elsewhere, and is not written as an escape.
func (d *describer) place(char rune, at text.Position) {
	if char < '1' || char > '9' || d.misplaced != "" {
		return
	}
	if at.Line >= 1 && at.Line <= len(d.lines) {
		if line := d.lines[at.Line-1]; at.Column >= 1 && at.Column <= len(line) && strings.ContainsRune(string(char)+`\&`, line[at.Column-1]) {
			return
		}
	}
	d.misplaced = fmt.Sprintf("there is no %c at %v", char, at)
}
