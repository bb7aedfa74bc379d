package reward

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/read/text"
)

const bufferSize = 64 << 10

var errTooLong = fmt.Errorf("the line is longer than the limit of %d MiB", text.MaxRecord>>20)

// Serve answers each line of in with one line of JSON, in order, until in ends.
// All that has been read is answered before it waits for more.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	opts.Budget = cmp.Or(opts.Budget, solver.DefaultBudget)
	g, writer := grader{Options: opts}, bufio.NewWriterSize(out, bufferSize)
	reader := bufio.NewReaderSize(flushingReader{in, writer}, bufferSize)
	for {
		line, tooLong, err := readLine(reader)
		if err != nil && (!errors.Is(err, io.EOF) || line == "" && !tooLong) {
			if errors.Is(err, io.EOF) {
				return writer.Flush()
			}
			return err
		}
		r := result{why: errTooLong}
		if !tooLong {
			r = g.grade(ctx, line)
		}
		if ctx.Err() != nil {
			return ctx.Err() // a search that was interrupted has no verdict
		}
		if _, failure := writer.Write(r.appendJSON(writer.AvailableBuffer())); failure != nil || err != nil {
			return writer.Flush() // which repeats a failure
		}
	}
}

// A flushingReader sends the answers so far before each read that may wait.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushingReader) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

// readLine returns a line with its end. It passes over one that is too long.
func readLine(reader *bufio.Reader) (line string, tooLong bool, err error) {
	var whole strings.Builder
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		part, err = reader.ReadSlice('\n')
		if tooLong = tooLong || whole.Len()+len(part) > text.MaxRecord+len("\r\n"); !tooLong {
			whole.Write(part)
		}
	}
	line = whole.String()
	return line, tooLong || len(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")) > text.MaxRecord, err
}

func (r *result) appendJSON(line []byte) []byte {
	line = append(line, '{')
	if r.id != "" {
		line = append(appendID(append(line, `"id":`...), r.id), ',')
	}
	if r.judged {
		line = append(append(append(line, `"outcome":"`...), r.outcome.String()...), `",`...)
	}
	score := `"score":0,"partial":`
	if r.judged && r.outcome == judge.Correct {
		score = `"score":1,"partial":`
	}
	line = strconv.AppendFloat(append(line, score...), r.partial, 'f', -1, 64)
	if r.why != nil {
		// An error is the caller's to mend, and a message is about the model.
		name := `,"error":`
		if r.outcome == judge.NoAnswer {
			name = `,"message":`
		}
		quoted, _ := json.Marshal(r.why.Error()) // a string always can be
		line = append(append(line, name...), quoted...)
	}
	return append(line, "}\n"...)
}

// lineBreaks are those that JSON allows in a string, and Python splits lines at.
var lineBreaks = strings.NewReplacer("\u0085", `\u0085`, "\u2028", `\u2028`, "\u2029", `\u2029`)

// appendID echoes an id as it was written, but in UTF-8 and on one line.
func appendID(line []byte, id value) []byte {
	compact := bytes.NewBuffer(line)
	_ = json.Compact(compact, []byte(lineBreaks.Replace(strings.ToValidUTF8(string(id), "\ufffd")))) // the parser has checked it
	return compact.Bytes()
}
