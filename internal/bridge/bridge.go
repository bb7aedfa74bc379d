// Package bridge is the program's side of the Python package: it answers batches
// of boards over a pipe. The protocol is private, since a wheel has both sides.
//
// A call is one or more requests, and each is answered before the next is sent.
// A request is a header, the flags of "sudoku check" parted by NULs, the puzzles
// and the answers. A reply is frames: a kind, a length of four bytes, and a body.
// Numbers are little-endian. python/sudoku_check/_bridge.py is the other side.
package bridge

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/work"
)

// Version changes with the protocol, since a running Python may outlive an upgrade.
const Version = "1"

// The operations, and what their results hold.
const (
	opNames    = 'n' // the verdicts' names, parted by spaces
	opCheck    = 'c' // a verdict a board
	opExplain  = 'e' // the findings and the drawing of one board
	opSolve    = 's' // the digits of each solution, or for text a line each
	opRemember = 'r' // nothing; the boards are references for opMatch
	opMatch    = 'm' // eight bytes a board: the index of its match, noMatch or notABoard
	opLoad     = 'l' // see loaded; a path stands in place of the puzzles
)

// The kinds of frame. One of the first two ends a reply.
const (
	frameResult  = 'R'
	frameError   = 'E'
	framePuzzles = 'p'
	frameAnswers = 'a'
	frameIDs     = 'i'
)

type header struct {
	Op      byte
	Last    bool          // of its call
	Verdict judge.Verdict // that opExplain is to explain

	First            uint64 // the index of the first board
	Count            uint32
	FlagBytes        uint32
	Puzzles, Answers layout
}

// A layout says how a column is written.
type layout struct {
	Kind  uint8
	Size  uint8 // of a board of numbers
	Bytes uint32
}

// The kinds of column.
const (
	absent   = iota
	texts    // UTF-8, parted by NULs
	int8s    // a cell each
	float64s // likewise, so that a finding can quote a cell that is out of range
)

// Options are what the flags of a call say.
type Options struct {
	pipeline.Options
	Unpacking source.Options
}

type server struct {
	in     *bufio.Reader
	out    *bufio.Writer
	parse  func(flags []string) (Options, error)
	pool   *work.Pool
	stop   context.CancelCauseFunc
	peeked chan struct{} // closed once watch has left the input alone

	call *call // nil between calls

	// Memory that requests share.
	body             []byte
	puzzles, answers column
	screen           screen
	records          records
}

// Serve answers requests until the input ends, which also ends a search.
func Serve(ctx context.Context, in io.Reader, out io.Writer, parse func(flags []string) (Options, error)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := &server{
		in: bufio.NewReaderSize(in, 16<<10), out: bufio.NewWriterSize(out, 64<<10),
		parse: parse, pool: work.NewPool(ctx, stop, runtime.GOMAXPROCS(0)), stop: stop,
	}
	for ctx.Err() == nil {
		if err := s.serveOne(); err != nil {
			stop(err)
		}
	}
	if err := context.Cause(ctx); !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	return nil
}

func (s *server) serveOne() error {
	if s.peeked != nil {
		<-s.peeked
		s.peeked = nil
	}
	var h header
	if err := binary.Read(s.in, binary.LittleEndian, &h); err != nil {
		return err
	}
	length := int(h.FlagBytes) + int(h.Puzzles.Bytes) + int(h.Answers.Bytes)
	s.body = slices.Grow(s.body[:0], length)[:length]
	if _, err := io.ReadFull(s.in, s.body); err != nil {
		return err
	}
	result, err := s.answer(&h)
	if ended := s.pool.Context().Err(); ended != nil {
		return ended // a search that was cut short has no verdict
	}
	if s.call != nil && (h.Last || err != nil) {
		s.call.close()
		s.call = nil
	}
	kind := byte(frameResult)
	if err != nil {
		kind, result = frameError, []byte(err.Error())
	}
	if _, err := (frames{s.out, kind}).Write(result); err != nil {
		return err
	}
	return s.out.Flush()
}

func (s *server) answer(h *header) ([]byte, error) {
	flags, boards := s.body[:h.FlagBytes], s.body[h.FlagBytes:]
	if s.call == nil {
		opts, err := s.parse(strings.FieldsFunc(string(flags), func(char rune) bool { return char == 0 }))
		if err != nil {
			return nil, err
		}
		if s.call, err = newCall(opts, h.Op); err != nil {
			return nil, err
		}
	}
	switch h.Op {
	case opNames:
		var names []byte
		for v := range judge.Verdicts {
			names = fmt.Append(names, v, " ")
		}
		return names, nil
	case opLoad:
		return s.load(string(boards))
	}
	for _, l := range []layout{h.Puzzles, h.Answers} {
		if err := s.call.checkSize(l); err != nil {
			return nil, err
		}
	}
	s.puzzles.set(h.Puzzles, boards[:h.Puzzles.Bytes], int(h.Count))
	s.answers.set(h.Answers, boards[h.Puzzles.Bytes:], int(h.Count))
	return s.judge(h)
}

// watch ends the work if the input ends meanwhile, as when Python is killed. Only
// slow work pays for that.
func (s *server) watch() {
	if s.peeked != nil {
		return
	}
	peeked := make(chan struct{})
	s.peeked = peeked
	go func() {
		defer close(peeked)
		if _, err := s.in.Peek(1); err != nil {
			s.stop(err)
		}
	}()
}

// frames makes a frame of each write.
type frames struct {
	out  io.Writer
	kind byte
}

func (f frames) Write(body []byte) (int, error) {
	if _, err := f.out.Write(binary.LittleEndian.AppendUint32([]byte{f.kind}, uint32(len(body)))); err != nil {
		return 0, err
	}
	return f.out.Write(body)
}
