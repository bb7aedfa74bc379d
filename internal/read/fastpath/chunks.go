package fastpath

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"example.com/sudoku/internal/work"
)

// chunkSize keeps a chunk in the second-level cache between the system's copy and
// the kernel's pass.
const chunkSize = 384 << 10

// overlap is how much a chunk of a file has of the next, so that one run can end where
// another starts. The careful reader would take longer over a cut than over all the rest.
const overlap = 2 << 10

// mostAhead bounds the memory of the chunks that are read ahead.
const mostAhead = 16

// chunks reads a text ahead on all workers, and gives it to the careful reader as
// an io.Reader. A file is read at offsets: mapping it is no quicker, and a mapped
// file that shrinks would crash the process. A stream has a goroutine to read it,
// so that it is unpacked on one core while the others check it.
type chunks struct {
	Options
	known atomic.Pointer[anchor]
	given atomic.Int64 // the offset of the next byte to take from a chunk
	queue bytes.Buffer // what was taken before that, and the careful reader has not yet had

	isDecoded atomic.Bool // from UTF-16, so that offsets are about half those of the source

	previous, current *chunk

	file  *io.SectionReader
	slots []*slot
	asked int64

	stream  io.Reader
	live    bool
	arrived chan *chunk
	peeked  *chunk
	stop    chan struct{}
}

// An anchor is the family that chunks are screened for, and where one of its records starts.
type anchor struct {
	family *family
	offset int64
}

// A slot is a chunk of a file that a worker is to read.
type slot struct {
	task  *work.Task
	chunk *chunk
}

func (s *chunks) ahead() int { return min(mostAhead, 2*s.Pool.Size()) }

// screen looks for the first record after the cut that a chunk starts with.
func (s *chunks) screen(c *chunk) {
	a := s.known.Load()
	if a == nil {
		return
	}
	l := a.family.layouts[0]
	at := bytes.IndexByte(c.text, l.last) + 1
	// Grids with nothing between them match at any of their rows.
	if width := int64(l.parts[0].width); l.isCrowded && len(l.parts) == 1 {
		at = int(((a.offset-c.offset)%width + width) % width)
	}
	c.found.screen(a.family, c.text, at)
}

var errShrunk = errors.New("the file shrank while it was being read")

func (s *chunks) nextOfFile() *chunk {
	size := int(min(int64(s.ChunkSize+overlap), s.file.Size()+1))
	for len(s.slots) == 0 || s.known.Load() != nil && s.Pool.Size() > 1 && len(s.slots) < s.ahead() && s.asked <= s.file.Size() {
		next, offset := new(slot), s.asked
		read := func(int) {
			c := newChunk(size, offset)
			n, err := s.file.ReadAt(c.buffer, offset)
			if err == io.EOF && offset+int64(n) < s.file.Size() {
				err = errShrunk
			}
			c.text, c.err, next.chunk = c.buffer[:n], err, c
			s.screen(c)
		}
		if len(s.slots) > 0 {
			next.task = s.Pool.Go(read)
		} else {
			next.task = work.Later(read)
		}
		s.slots, s.asked = append(s.slots, next), offset+int64(s.ChunkSize)
	}
	first := s.slots[0]
	if s.slots = s.slots[1:]; !s.Pool.Wait(first.task) {
		return s.ended()
	}
	return first.chunk
}

// ended returns the chunk that follows the end of the run.
func (s *chunks) ended() *chunk {
	c := newChunk(0, s.given.Load())
	c.err = s.Pool.Context().Err()
	return c
}

func (s *chunks) readStream() *chunk {
	c := newChunk(s.ChunkSize, s.asked)
	n := 0
	for empty := 0; c.err == nil && n < len(c.buffer) && (n == 0 || !s.live); empty++ {
		var got int
		if got, c.err = s.stream.Read(c.buffer[n:]); got > 0 {
			n, empty = n+got, 0
		} else if empty == mostAhead && c.err == nil {
			c.err = io.ErrNoProgress
		}
	}
	c.text, s.asked = c.buffer[:n], s.asked+int64(n)
	if c.task = work.Later(func(int) {}); s.known.Load() != nil {
		c.task = s.Pool.Go(func(int) { s.screen(c) })
	}
	return c
}

func (s *chunks) startPump() {
	s.arrived, s.stop = make(chan *chunk, s.ahead()), make(chan struct{})
	s.Pool.Spawn(func() {
		defer close(s.arrived)
		for more := true; more; {
			c := s.readStream()
			more = c.err == nil
			select {
			case s.arrived <- c:
			case <-s.stop:
				return
			case <-s.Pool.Context().Done():
				return
			}
		}
	})
}

// receive waits for the stream's next chunk, until the limit if there is one.
func (s *chunks) receive(limit <-chan time.Time) bool {
	if s.arrived == nil {
		s.startPump()
	}
	if s.peeked == nil && s.live && len(s.arrived) == 0 && s.BeforeWaiting != nil {
		s.BeforeWaiting(func() bool { return len(s.arrived) > 0 })
	}
	if s.peeked == nil {
		select {
		case s.peeked = <-s.arrived:
			if s.peeked == nil {
				s.peeked = s.ended()
			}
		case <-s.Pool.Context().Done():
			s.peeked = s.ended()
		case <-limit:
		}
	}
	return s.peeked != nil
}

func (s *chunks) nextOfStream() (c *chunk) {
	if !s.live && (s.Pool.Size() == 1 || s.current == nil) {
		c = s.readStream()
	} else {
		s.receive(nil)
		c, s.peeked = s.peeked, nil
	}
	if c.task != nil && !s.Pool.Wait(c.task) {
		return s.ended()
	}
	return c
}

// Restart is part of text.Restarter. It is for a text that is not live, and longer than a chunk.
func (s *chunks) Restart(through func(io.Reader) io.Reader) bool {
	if s.live || s.previous != nil || s.current.err != nil {
		return false
	}
	rest := s.stream
	if s.file != nil {
		rest = io.NewSectionReader(s.file, s.current.end(), s.file.Size()-s.current.end())
	}
	s.stream = through(io.MultiReader(bytes.NewReader(s.current.text), bufio.NewReaderSize(rest, 64<<10)))
	s.file, s.current, s.asked = nil, nil, 0
	s.given.Store(0)
	s.isDecoded.Store(true)
	return true
}

// Wait is part of text.Waiter.
func (s *chunks) Wait(limit time.Duration) bool { return s.queue.Len() > 0 || s.waitToTake(limit) }

func (s *chunks) waitToTake(limit time.Duration) bool {
	if c := s.current; !s.live || s.peeked != nil || len(s.arrived) > 0 || c != nil && (s.given.Load() < c.end() || c.err != nil) {
		return true
	}
	return limit > 0 && s.receive(time.After(limit))
}

// Read gives little at a time while there is hope of runs or sections, since what it gives is copied.
func (s *chunks) Read(p []byte) (int, error) {
	const little = 512
	if s.queue.Len() > 0 {
		return s.queue.Read(p[:min(len(p), 4*little)])
	}
	rest, err := s.rest()
	if s.current.found.family != nil {
		rest = rest[:min(len(rest), little)]
	}
	n := copy(p, rest)
	s.given.Add(int64(n))
	return n, err
}

// rest returns what is left of the current chunk, or else of the next.
func (s *chunks) rest() ([]byte, error) {
	for s.current == nil || s.given.Load() >= s.current.end() {
		if s.current != nil && s.current.err != nil {
			return nil, s.current.err
		}
		s.turn()
	}
	return s.current.text[s.given.Load()-s.current.offset:], nil
}

// peek returns n bytes that the careful reader has not had, or nil if they are not all at hand.
// They last until the next call.
func (s *chunks) peek(offset int64, n int) []byte {
	from := int(offset-s.given.Load()) + s.queue.Len()
	for from >= 0 && s.queue.Len() < from+n && s.waitToTake(0) {
		rest, err := s.rest()
		if err != nil {
			break
		}
		taken, _ := s.queue.Write(rest[:min(len(rest), from+n-s.queue.Len())])
		s.given.Add(int64(taken))
	}
	if from < 0 || s.queue.Len() < from+n {
		return nil
	}
	return s.queue.Bytes()[from:][:n]
}

// skipTo has the careful reader go on from an offset, unless it has had that.
func (s *chunks) skipTo(offset int64) {
	s.queue.Next(max(0, int(offset-s.given.Load())+s.queue.Len()))
	s.given.Store(max(s.given.Load(), offset))
}

// turn moves on to the next chunk.
func (s *chunks) turn() {
	if s.previous != nil {
		s.previous.release()
	}
	if s.previous = s.current; s.file != nil {
		s.current = s.nextOfFile()
	} else {
		s.current = s.nextOfStream()
	}
}

// isInOverlap reports whether an offset in a chunk is in the next one too.
func (s *chunks) isInOverlap(c *chunk, offset int64) bool {
	return c.err == nil && offset >= c.offset+int64(s.ChunkSize)
}

// holding returns the chunk that an offset is in, or nil.
func (s *chunks) holding(offset int64) *chunk {
	for _, c := range [...]*chunk{s.current, s.previous} {
		if c != nil && offset >= c.offset && offset < c.end() {
			return c
		}
	}
	return nil
}

// close stops the reading ahead. It waits for that if others are to read on from the stream.
func (s *chunks) close(shared bool) {
	for _, next := range s.slots {
		s.Pool.Cancel(next.task)
	}
	if s.stop != nil {
		for close(s.stop); shared; {
			_, shared = <-s.arrived
		}
	}
	for _, c := range [...]*chunk{s.current, s.previous} {
		if c != nil {
			c.release()
		}
	}
}
