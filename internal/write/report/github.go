package report

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/text"
)

// NewGitHub returns a Reporter of workflow annotations, which GitHub Actions shows
// beside the lines that they are about. It ends with the summary as text.
func NewGitHub(streams Streams) Reporter {
	streams.Err = inertWriter{streams.Err}
	return &githubReporter{textReporter{output: newOutput(streams), opts: TextOptions{Quiet: true}}}
}

type githubReporter struct{ text textReporter }

// A runner reads both streams. It obeys a line that starts with "::" after any
// spaces, and one that has "##[" anywhere.
var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")

	// Its search may pass over characters that have no width.
	commandOpening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(#[[:^ascii:]]*#[[:^ascii:]]*)\[`) })
)

func defuse(line []byte) []byte {
	if bytes.IndexByte(line, '#') < 0 {
		return line
	}
	return commandOpening().ReplaceAll(line, []byte("$1 ["))
}

// Inert returns text that neither a terminal nor a runner will obey after the start of a line.
func Inert(text string) string { return string(defuse(appendEscaped(nil, text))) }

// An inertWriter writes whole lines so that none is a workflow command.
type inertWriter struct{ io.Writer }

func (w inertWriter) Write(lines []byte) (int, error) {
	const lead = "sudoku: "
	for line := range bytes.Lines(lines) {
		if _, err := w.Writer.Write(append([]byte(lead), defuse(bytes.TrimPrefix(line, []byte(lead)))...)); err != nil {
			return 0, err
		}
	}
	return len(lines), nil
}

// annotate writes one annotation of escaped text. Where a place is no line of the
// file, as in an archive, the message names it.
func (g *githubReporter) annotate(level, title string, origin *judge.Origin, at text.Position, message string) error {
	line := fmt.Appendf(g.text.buffer(), "::%s file=%s", level, propertyEscapes.Replace(Escape(filepath.ToSlash(placeOf(origin, at).File))))
	if origin.Locate != nil || origin.Member != "" {
		message = string(appendPlace(nil, origin, at)) + message
	} else if at.Line > 0 {
		line = fmt.Appendf(line, ",line=%d,col=%d", at.Line, at.Column)
	}
	return g.text.write(defuse(fmt.Appendf(line, ",title=%s::%s\n", title, messageEscapes.Replace(message))))
}

// Result writes one annotation with all of a record's findings, as a step may show only ten.
func (g *githubReporter) Result(result *judge.Result) error {
	first, level := firstFinding(result), "error"
	if result.Verdict == judge.OK {
		level = "notice"
	}
	lines := findings{result: result, titled: true}
	lines.all()
	var f findings
	for line := range bytes.Lines(lines.text) {
		if f.text == nil {
			line = bytes.TrimPrefix(line, appendPlace(nil, first.origin, first.at))
		} else if rest, sameFile := bytes.CutPrefix(line, append(appendLocation(nil, first.origin, text.Position{}), ':')); sameFile {
			line = rest
		}
		f.text = append(f.text, line...)
	}
	if result.Verdict == judge.OffStyle && len(result.Cells) > 0 {
		f.add("cells: ").cells(result.Cells, len(result.Cells)).add("\n")
	}
	for _, hidden := range result.Also {
		f.add("also " + hidden.String() + "\n")
	}
	return g.annotate(level, result.Verdict.String(), first.origin, first.at, strings.TrimSuffix(string(f.text), "\n"))
}

func (g *githubReporter) Problem(p *pipeline.Problem) error {
	if err := g.annotate("error", "not checked", p.Origin, p.Position, Escape(p.Message)); err != nil {
		return err
	}
	return g.text.Problem(p)
}

func (g *githubReporter) Note(n *pipeline.Note) error { return g.text.Note(n) }
func (g *githubReporter) Flush() error                { return g.text.Flush() }

func (g *githubReporter) Finish(s *pipeline.Summary, interrupted bool) error {
	for _, u := range s.Unread {
		if err := g.annotate("warning", "not read", u.Origin, text.Position{}, Escape(strings.TrimPrefix(u.Field+": "+u.Reason, ": "))); err != nil {
			return err
		}
	}
	if s.MoreUnread > 0 {
		if err := g.text.write(fmt.Appendf(g.text.buffer(), "::warning title=not read::and %d more\n", s.MoreUnread)); err != nil {
			return err
		}
	}
	counts := *s
	counts.Unread, counts.MoreUnread = nil, 0 // their names are the file's text
	return g.text.Finish(&counts, interrupted)
}
