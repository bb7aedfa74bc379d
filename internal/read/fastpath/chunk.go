package fastpath

import (
	"sync"

	"example.com/sudoku/internal/work"
)

// A chunk is a piece of the text, cut anywhere.
type chunk struct {
	hold
	buffer []byte
	text   []byte
	offset int64
	err    error // that follows the text
	task   *work.Task

	found    *found
	screened int // times by the one who reads in order
}

// spareChunks is kept by processor, so a buffer tends to stay in one cache.
var spareChunks sync.Pool

func newChunk(size int, offset int64) *chunk {
	c, ok := spareChunks.Get().(*chunk)
	if !ok || cap(c.buffer) < size+padding {
		c = &chunk{buffer: make([]byte, size+padding), found: new(found)}
		c.free = func() { spareChunks.Put(c) }
	}
	c.buffer, c.text, c.offset, c.err, c.task, c.screened = c.buffer[:size], nil, offset, nil, nil, 0
	c.found.family = nil
	c.users.Store(1)
	return c
}

func (c *chunk) end() int64 { return c.offset + int64(len(c.text)) }
