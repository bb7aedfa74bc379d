package source

import (
	"bytes"
	"errors"
	"io"
	"os"

	"example.com/sudoku/internal/read/dataset"
)

const (
	maxSpoolInMemory = 4 << 20 // larger spools go to a temporary file
	maxSpool         = 16 << 30
)

// withRandomAccess calls read with in.random set, spooling a stream if need be.
func (w *walker) withRandomAccess(in input, read func(input)) {
	if in.random == nil {
		finish := w.spool(&in)
		defer finish()
	}
	if in.random != nil {
		read(in)
	}
}

// spool sets in.random to the rest of in.stream, if it can. What arrived before
// an error may still hold boards, so finish reports that, after their reading.
func (w *walker) spool(in *input) (finish func()) {
	s := &spool{memoryOnly: w.opts.MaxUnpacked > 0}
	limit := &dataset.Budget{What: "the piped or nested container", Limit: maxSpool, Advice: "unpack it to a file first"}
	if s.memoryOnly {
		limit = &dataset.Budget{What: w.budget.What, Limit: w.budget.Limit}
	}
	_, err := io.Copy(s, limit.Charge(in.stream))
	held := dataset.NewLease(s.close)
	if s.err == nil && !errors.Is(err, ErrTooLarge) {
		in.random, in.lease, in.part.Live = s.reader(), held, false
	}
	return func() {
		if held.Release(); err != nil {
			w.emit(in.part, err)
		}
	}
}

// A spool holds a stream: in memory at first, then in a temporary file.
type spool struct {
	memoryOnly bool
	memory     []byte
	file       *os.File
	unlinked   bool
	size       int64
	err        error
}

func (s *spool) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	if s.memoryOnly || s.size <= maxSpoolInMemory {
		s.memory = append(s.memory, p...)
		return len(p), nil
	}
	if err := s.writeFile(p); err != nil {
		s.err = dataset.Failf("cannot keep the input in a temporary file: %w", err)
		return 0, s.err
	}
	return len(p), nil
}

func (s *spool) writeFile(p []byte) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "sudoku-*"); err != nil {
			return err
		}
		// Where an open file can be removed, not even a kill leaves it behind.
		s.unlinked = os.Remove(s.file.Name()) == nil
		p, s.memory = append(s.memory, p...), nil
	}
	_, err = s.file.Write(p)
	return err
}

func (s *spool) reader() *io.SectionReader {
	if s.file == nil {
		return io.NewSectionReader(bytes.NewReader(s.memory), 0, s.size)
	}
	return io.NewSectionReader(s.file, 0, s.size)
}

func (s *spool) close() {
	if s.file == nil {
		return
	}
	_ = s.file.Close()
	if !s.unlinked {
		_ = os.Remove(s.file.Name())
	}
}
