package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"syscall"

	"example.com/sudoku/internal/read/dataset"
)

// An input is one layer of a file: the file itself, or what a container holds.
type input struct {
	part   Part              // its names and flags, without readers
	stream io.Reader         // its bytes in order
	random *io.SectionReader // the same bytes, or nil when they only stream
	plain  *io.SectionReader // the same bytes unmetered, for an outermost regular file
	lease  *dataset.Lease    // on what holds random; nil if the caller owns that
	depth  int               // the containers around it
}

func (w *walker) file(part Part, regular bool) {
	f, err := openFile(part.File, regular)
	if err != nil {
		w.emit(part, err)
		return
	}
	held := dataset.NewLease(func() { _ = f.Close() })
	defer held.Release()
	if size := regularSize(f); size > 0 {
		in := w.regular(part, io.NewSectionReader(f, 0, size))
		in.lease = held
		w.unpack(in)
	} else {
		w.reader(part, f)
	}
}

func openFile(path string, regular bool) (*os.File, error) {
	flags := os.O_RDONLY
	if regular {
		flags |= syscall.O_NONBLOCK // saves the runtime four calls that set and clear it
	}
	f, err := os.OpenFile(path, flags, 0)
	return f, withoutPath(err)
}

// infoOf returns nil unless r is a file.
func infoOf(r io.Reader) (info fs.FileInfo) {
	if f, ok := r.(*os.File); ok {
		info, _ = f.Stat()
	}
	return info
}

// regularSize returns the size of r if it is a regular file, or -1.
func regularSize(r io.Reader) int64 {
	if info := infoOf(r); info != nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return -1
}

// regular returns a regular file as an outermost input.
func (w *walker) regular(part Part, plain *io.SectionReader) input {
	w.meter.total += plain.Size()
	random := io.NewSectionReader(meteredFile{plain, &w.meter}, 0, plain.Size())
	return input{part: part, plain: plain, random: random, stream: io.NewSectionReader(random, 0, plain.Size())}
}

// reader reads an outermost input.
func (w *walker) reader(part Part, r io.Reader) {
	var plain *io.SectionReader
	if plain, part.Live = claim(r); plain != nil {
		w.unpack(w.regular(part, plain))
	} else {
		w.unpack(input{part: part, stream: w.meter.stream(r)})
	}
}

// claim returns the rest of r if it is a regular file, and moves the file's
// offset to the end as reading would. Otherwise it says whether r may pause.
func claim(r io.Reader) (rest *io.SectionReader, live bool) {
	f, ok := r.(*os.File)
	if !ok {
		_, seekable := r.(io.Seeker)
		return nil, !seekable
	}
	size := regularSize(f)
	if size < 0 {
		return nil, true
	}
	// Virtual files report a size of 0, whatever they hold.
	start, err := f.Seek(0, io.SeekCurrent)
	if err != nil || start >= size {
		return nil, false
	}
	if _, err := f.Seek(size, io.SeekStart); err != nil {
		return nil, false
	}
	return io.NewSectionReader(f, start, size-start), false
}

// A meter counts the bytes read from an outermost input.
type meter struct {
	done  atomic.Int64
	total int64
}

func (m *meter) progress() (done, total int64) {
	done = m.done.Load()
	if m.total > 0 {
		done = min(done, m.total) // a container may read some bytes twice
	}
	return done, m.total
}

// stream returns a reader that counts what it reads from r.
func (m *meter) stream(r io.Reader) io.Reader {
	return dataset.ReadFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		m.done.Add(int64(n))
		return n, readError(err)
	})
}

type meteredFile struct {
	r     *io.SectionReader
	meter *meter
}

func (f meteredFile) ReadAt(p []byte, off int64) (int, error) {
	n, err := f.r.ReadAt(p, off)
	f.meter.done.Add(int64(n))
	if errors.Is(err, io.EOF) && off+int64(n) < f.r.Size() {
		err = dataset.Failf("the file shrank while it was being read")
	}
	return n, readError(err)
}

// readError keeps a failed read from being blamed on the container above it.
func readError(err error) error {
	switch {
	case err == nil || dataset.IsEnd(err):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return dataset.CutOff("input")
	}
	return dataset.Failf("%w", withoutPath(err))
}
