package dataset

import (
	"errors"
	"fmt"
	"io"
)

// A failure is an error already worded for the user, which the layers above
// pass on as it is.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// Failf returns an error that is worded for the user.
func Failf(format string, args ...any) error {
	return failure{fmt.Errorf(format, args...)}
}

// CutOff reports that what, such as "gzip data", ends too soon.
func CutOff(what string) error { return Failf("the %s is cut off", what) }

// Explain words an error met while decoding what, such as "gzip data".
func Explain(what string, err error) error {
	if err == nil {
		return nil
	}
	if worded, ok := errors.AsType[failure](err); ok {
		return worded
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return CutOff(what)
	}
	return Failf("the %s is corrupt: %w", what, err)
}

// Guard runs a decoder and words its error, or its panic on corrupt data.
// The function must not yield: the caller's own panics have to get through.
func Guard(what string, decode func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = Failf("the %s is corrupt: %v", what, cause)
		}
	}()
	return Explain(what, decode())
}

// IsEnd reports a clean end. An error that wraps io.EOF is not one.
func IsEnd(err error) bool {
	return err == io.EOF //nolint:errorlint // readers return io.EOF itself
}

// A guardedReader words the errors of a decoder, and repeats the first.
type guardedReader struct {
	what string
	r    io.Reader
	err  error
}

// Guarded is Guard for every read of r.
func Guarded(what string, r io.Reader) io.Reader {
	return &guardedReader{what: what, r: r}
}

func (g *guardedReader) Read(p []byte) (n int, err error) {
	if g.err != nil {
		return 0, g.err
	}
	ended := false
	g.err = Guard(g.what, func() error {
		if n, err = g.r.Read(p); IsEnd(err) {
			ended = true
			return nil
		}
		return err
	})
	if ended {
		g.err = io.EOF
	}
	return n, g.err
}

// IsWorded reports whether an error is already worded for the user.
func IsWorded(err error) bool {
	_, ok := errors.AsType[failure](err)
	return ok
}
