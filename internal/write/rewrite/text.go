package rewrite

import (
	"bytes"
	"context"
	"io"
	"math"
	"slices"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

// A textCopier copies lines byte for byte, and joins texts so that they read as one.
type textCopier struct {
	out     io.Writer
	buffer  []byte
	started bool
	encoding
	header  []byte // that the rows written last stand under, without line ends
	unended bool   // the last line written has no end
	lineEnd []byte

	next    blocks
	mark    []byte // the byte order mark, until it is written
	rest    []byte
	line    int       // that rest starts in
	afterCR io.Writer // that took a carriage return, whose line feed may be still to come
	isTable bool
	atTop   bool
}

func (c *textCopier) follow(part *source.Part) {
	if c.rest, c.line, c.afterCR, c.atTop = nil, 1, nil, true; part.Random == nil {
		stream := &backlog{source: part.Text}
		part.Text, c.next = stream, stream.next
		return
	}
	if size := int(min(blockSize, part.Random.Size())); len(c.buffer) < size {
		c.buffer = make([]byte, size)
	}
	c.next = blocksOf(part.Random, c.buffer)
}

// start begins a text, after an empty line if it must stand apart from the last.
func (c *textCopier) start(isTable, apart bool) (err error) {
	if c.rest, err = c.next(); err != nil {
		return err
	}
	found, mark := text.EncodingOf(c.rest)
	switch c.isTable = isTable; {
	case c.started && encoding(found) != c.encoding:
		return refusal("its encoding is not that of the files before it; filter them apart, or save all as UTF-8")
	case c.started:
		c.rest, mark = c.rest[mark:], 0
	}
	if c.started, c.encoding = true, encoding(found); !isTable {
		c.header = nil
	}
	if c.unended {
		_, err = c.out.Write(c.lineEnd)
	}
	if apart {
		_, err = c.out.Write(c.lineEnd)
	}
	c.unended, c.lineEnd = false, c.unit('\n')
	if length, _ := c.firstLine(c.rest); bytes.HasSuffix(c.rest[:length], slices.Concat(c.unit('\r'), c.lineEnd)) {
		c.lineEnd = slices.Concat(c.unit('\r'), c.lineEnd)
	}
	// The mark stays, whatever becomes of the first line.
	c.mark, c.rest = bytes.Clone(c.rest[:mark]), c.rest[mark:]
	return err
}

// Write notes how the output ends.
func (c *textCopier) Write(p []byte) (int, error) {
	if len(p) >= c.Width {
		c.unended = !text.IsLineEnd(c.charAt(p[len(p)-c.Width:]))
	}
	return c.out.Write(p)
}

// copyTo moves on to the start of a line, or to the end of the text.
func (c *textCopier) copyTo(w io.Writer, line int) error {
	for c.line < line {
		if len(c.rest) < c.Width {
			split := bytes.Clone(c.rest)
			block, err := c.next()
			if err != nil || len(block) == 0 {
				c.rest = split
				return err
			}
			if c.rest = block; len(split) > 0 {
				c.rest = append(split, block...)
			}
			continue
		}
		to, length, ended := c.afterCR, c.Width, 0
		if to == nil || c.charAt(c.rest) != '\n' {
			to = w
			length, ended = c.lines(c.rest, line-c.line)
		}
		if c.afterCR = nil; c.charAt(c.rest[length-c.Width:]) == '\r' {
			c.afterCR = to
		}
		if _, err := to.Write(c.rest[:length]); err != nil {
			return err
		}
		c.rest, c.line = c.rest[length:], c.line+ended
	}
	return nil
}

func (c *textCopier) take(span text.Span, keep bool) error {
	if _, err := c.out.Write(c.mark); err != nil {
		return err
	}
	c.mark = nil
	if err := c.copyBetween(span.From); err != nil {
		return err
	}
	to := io.Discard
	if keep {
		to = c
	}
	if err := c.copyTo(to, span.To); err != nil || c.line >= span.To-1 {
		return err
	}
	return refusal("the file changed while it was being read")
}

// copyBetween copies what stands before a record, less a header that is in force already.
func (c *textCopier) copyBetween(line int) error {
	atTop := c.atTop
	if c.atTop = false; !c.isTable || c.line >= line {
		return c.copyTo(c, line)
	}
	var between bytes.Buffer
	if err := c.copyTo(&between, line); err != nil {
		return err
	}
	header, comments := c.partHeader(between.Bytes(), atTop)
	kept, to := between.Bytes(), io.Writer(c)
	if atTop && len(header) > 0 && bytes.Equal(header, c.header) {
		kept, to = comments, io.Discard
	} else if len(header) > 0 {
		c.header = header
	}
	if c.afterCR != nil {
		c.afterCR = to
	}
	_, err := c.Write(kept)
	return err
}

// partHeader parts the lines above a row. If only comments stand at the top, they
// are the header, as NumPy writes it.
func (c *textCopier) partHeader(lines []byte, atTop bool) (header, comments []byte) {
	var remarks []byte
	for len(lines) > 0 {
		length, _ := c.firstLine(lines)
		content := bytes.TrimSpace(bytes.ReplaceAll(lines[:length], []byte{0}, nil))
		if len(content) == 0 || format.IsComment(content) {
			comments, remarks = append(comments, lines[:length]...), append(remarks, content...)
		} else {
			header = append(append(header, content...), '\n')
		}
		lines = lines[length:]
	}
	if len(header) == 0 && atTop {
		return remarks, nil
	}
	return header, comments
}

func (c *textCopier) end(_ context.Context, whole bool) error {
	if !whole {
		return nil
	}
	if err := c.copyTo(c, math.MaxInt); err != nil {
		return err
	}
	_, err := c.out.Write(c.rest) // half a character
	return err
}
