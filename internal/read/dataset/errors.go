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

// A ReadFunc is a function as an io.Reader.
type ReadFunc func(p []byte) (int, error)

func (f ReadFunc) Read(p []byte) (int, error) { return f(p) }

// Guarded is Guard for every read of r. It repeats the first error.
func Guarded(what string, r io.Reader) io.Reader {
	var first error
	return ReadFunc(func(p []byte) (n int, err error) {
		if first != nil {
			return 0, first
		}
		if first = Guard(what, func() error { n, err = r.Read(p); return err }); IsEnd(err) {
			first = io.EOF
		}
		return n, first
	})
}

// IsWorded reports whether an error is already worded for the user.
func IsWorded(err error) bool {
	_, ok := errors.AsType[failure](err)
	return ok
}
