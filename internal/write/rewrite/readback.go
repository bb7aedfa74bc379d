package rewrite

import (
	"context"
	"io"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
)

// A readBack checks a text while it is written. How a record is read depends on those
// around it, so only this shows that it is the same among its new neighbours.
type readBack struct {
	text *io.PipeWriter
	done chan struct{}
	err  error // the sink's, once it is done
}

// startReadBack returns a readBack that ends with the context at the latest.
func startReadBack(ctx context.Context, opts pipeline.Options, sink pipeline.Sink) *readBack {
	written, text := io.Pipe()
	b := &readBack{text: text, done: make(chan struct{})}
	opts.NoPreviews = true
	go func() {
		defer close(b.done)
		output := pipeline.InputOf(source.Stream("output", written, source.Options{MaxUnpacked: 1})) // a text needs no unpacking
		_, b.err = pipeline.Check(ctx, []pipeline.Input{output}, opts, sink)
		_ = written.Close()
	}()
	return b
}

// Write never fails: the reading may be over.
func (b *readBack) Write(p []byte) (int, error) {
	_, _ = b.text.Write(p)
	return len(p), nil
}

// failure returns the sink's error, if there has been one yet.
func (b *readBack) failure() error {
	select {
	case <-b.done:
		return b.err
	default:
		return nil
	}
}

// end says that the text is whole, and returns the sink's error.
func (b *readBack) end() error {
	_ = b.text.Close()
	<-b.done
	return b.err
}

// deaf is the part of a pipeline.Follower that a readBack has no use for.
type deaf struct{}

func (deaf) Note(*pipeline.Note) error       { return nil }
func (deaf) Flush() error                    { return nil }
func (deaf) Begin(*source.Part) error        { return nil }
func (deaf) Pause() error                    { return nil }
func (deaf) End(context.Context, bool) error { return nil }
