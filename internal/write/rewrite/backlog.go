package rewrite

import (
	"io"
	"sync"
)

const blockSize = 128 << 10

// blocks gives a text piece by piece. A piece is valid until the next call, and is
// empty if there is no more, or no more yet.
type blocks func() ([]byte, error)

// blocksOf reads a file a second time, which costs no more than to keep a copy.
func blocksOf(file *io.SectionReader, buffer []byte) blocks {
	again := io.NewSectionReader(file, 0, file.Size())
	return func() ([]byte, error) {
		n, err := again.Read(buffer)
		if err == io.EOF {
			err = nil
		}
		return buffer[:n], err
	}
}

// A backlog keeps what was read from a stream until its records are judged.
type backlog struct {
	source io.Reader

	mu      sync.Mutex
	waiting [][]byte
	lent    []byte
	spare   [][]byte
}

func (b *backlog) Read(p []byte) (int, error) {
	n, err := b.source.Read(p)
	b.mu.Lock()
	defer b.mu.Unlock()
	for rest := p[:n]; len(rest) > 0; {
		if len(b.waiting) == 0 || len(b.waiting[len(b.waiting)-1]) == blockSize {
			b.waiting = append(b.waiting, b.emptyBlock())
		}
		last := &b.waiting[len(b.waiting)-1]
		fits := min(len(rest), blockSize-len(*last))
		*last, rest = append(*last, rest[:fits]...), rest[fits:]
	}
	return n, err
}

func (b *backlog) emptyBlock() (block []byte) {
	if last := len(b.spare) - 1; last >= 0 {
		block, b.spare = b.spare[last][:0], b.spare[:last]
	}
	return block
}

func (b *backlog) next() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.lent != nil {
		b.spare, b.lent = append(b.spare, b.lent), nil
	}
	if len(b.waiting) > 0 {
		b.lent, b.waiting[0] = b.waiting[0], nil
		b.waiting = b.waiting[1:]
	}
	return b.lent, nil
}
