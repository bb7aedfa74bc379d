package text

import (
	"bytes"
	"slices"
)

// A lineAhead is a line that has been looked at but not skipped.
type lineAhead struct {
	Line
	end int64 // the offset of its line end
}

// Line returns the nth line from here, counted from 0, without moving. It
// returns nil where there is none, or none within MaxRecord. A line that a
// failing source cut short is none.
func (in *Input) Line(n int) *Line {
	l := in.Unfolded(n)
	if l != nil && l.Text == nil {
		l.Text = Fold(l.Raw)
	}
	return l
}

// Unfolded is Line, but the Text may be nil where it is not the same as Raw.
func (in *Input) Unfolded(n int) *Line {
	for len(in.ahead) <= n {
		if !in.lookAtLine(MaxRecord) {
			return nil
		}
	}
	return &in.ahead[n].Line
}

// Head is Line(0), but settles for a Partial line if that is longer than HeadSize.
func (in *Input) Head() *Line {
	if len(in.ahead) > 0 || in.lookAtLine(HeadSize) {
		return in.Line(0)
	}
	start := in.Window()
	if len(start) == 0 || in.err != nil && len(start) <= HeadSize {
		return nil
	}
	in.skipByteOrderMark()
	head := LineOf(in.Window()[:min(len(in.Window()), HeadSize)], in.at)
	head.Partial = true
	return &head
}

// SkipLines moves past one or more lines, which Line has returned.
func (in *Input) SkipLines(n int) {
	last := &in.ahead[n-1]
	in.from, in.at = int(last.end-in.base), Position{last.Start.Line + 1, 1}
	if in.afterCR = false; in.from < in.to {
		in.afterCR = in.buf[in.from] == '\r'
		in.from++
		in.finishLineEnd()
	}
	in.ahead = in.ahead[n:]
}

// nextLineStart returns where in the window the line after those ahead starts.
// That may lie past the window.
func (in *Input) nextLineStart() int {
	if len(in.ahead) == 0 {
		in.finishLineEnd()
		return 0
	}
	start := int(in.ahead[len(in.ahead)-1].end-in.Offset()) + 1
	if window := in.Window(); start < len(window) && window[start-1] == '\r' && window[start] == '\n' {
		start++
	}
	return start
}

// lookAtLine adds a line to those ahead, if there is one of at most so many bytes.
func (in *Input) lookAtLine(longest int) bool {
	for in.Ended(in.nextLineStart()) {
		if !in.More() {
			return false
		}
	}
	from := in.nextLineStart()
	to, plain := from, true
	for {
		window := in.Window()
		if to += Printable(window[to:]); to < len(window) && !IsLineEnd(window[to]) {
			to, plain = to+untilLineEnd(window[to:]), false
		}
		if to > MaxRecord || to-from > longest {
			return false
		}
		if to < len(window) {
			break
		}
		if !in.More() {
			if !in.Complete() {
				return false
			}
			break
		}
	}
	raw, start := in.Window()[from:to:to], in.at
	if n := len(in.ahead); n > 0 {
		start = Position{in.ahead[n-1].Start.Line + 1, 1}
	}
	line, end := Line{Raw: raw, Text: raw, Start: start}, in.Offset()+int64(to)
	if !plain {
		// Joining files leaves byte order marks at the start of any line.
		line.Raw, line.Text = bytes.TrimPrefix(raw, []byte(byteOrderMark)), nil
	}
	if len(in.ahead) == cap(in.ahead) {
		// Lines that were handed out stay where they are.
		const batch = 32
		in.ahead = append(make([]lineAhead, 0, 2*len(in.ahead)+batch), in.ahead...)
	}
	in.ahead = append(in.ahead, lineAhead{line, end})
	return true
}

// untilLineEnd looks at a piece at a time, since a text may have only one kind of line end.
func untilLineEnd(text []byte) (n int) {
	for piece := range slices.Chunk(text, 1<<10) {
		line, _, _ := bytes.Cut(piece, []byte("\n"))
		line, _, _ = bytes.Cut(line, []byte("\r"))
		if n += len(line); len(line) < len(piece) {
			break
		}
	}
	return n
}

// Enter moves to a byte of the first line's Raw, to read on by bytes.
func (in *Input) Enter(offset int) {
	in.ahead = in.ahead[len(in.ahead):] // lines that were handed out stay where they are
	in.skipByteOrderMark()
	in.Skip(offset)
}

func (in *Input) skipByteOrderMark() {
	if bytes.HasPrefix(in.Window(), []byte(byteOrderMark)) {
		in.from += len(byteOrderMark)
	}
}
