package dataset

import (
	"errors"
	"fmt"
	"io"
	"math"
	"sync/atomic"
)

// ErrTooLarge is wrapped by every error that reports a size past a limit.
var ErrTooLarge = errors.New("too large")

// TooLarge reports that what exceeds limit bytes. Advice may be empty.
func TooLarge(what string, limit int64, advice string) error {
	if advice != "" {
		advice = "; " + advice
	}
	return Failf("%s is %w: the limit is %s%s", what, ErrTooLarge, byteSize(limit), advice)
}

func byteSize(n int64) string {
	switch {
	case n%(1<<30) == 0:
		return fmt.Sprintf("%d GiB", n>>30)
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// A Budget counts bytes against a limit, for any number of goroutines.
type Budget struct {
	What, Advice string // for TooLarge
	Limit        int64  // none unless positive
	spent        atomic.Int64
}

// Spend fails from the moment the limit is passed.
func (b *Budget) Spend(n int64) error {
	if b.Limit > 0 && b.spent.Add(min(n, math.MaxInt64>>16)) > b.Limit {
		return TooLarge(b.What, b.Limit, b.Advice)
	}
	return nil
}

// Charge returns a reader that spends what it reads from r.
func (b *Budget) Charge(r io.Reader) io.Reader {
	if b.Limit <= 0 {
		return r
	}
	return ReadFunc(func(p []byte) (int, error) {
		left := b.Limit - b.spent.Load()
		if left < 0 {
			return 0, b.Spend(0)
		}
		n, err := r.Read(p)
		if over := b.Spend(int64(n)); over != nil {
			return int(min(left, int64(n))), over
		}
		return n, err
	})
}

// Options says how a data set is read.
type Options struct {
	// ShiftedTokens reads boards of integers as HRM and TRM store them: 0 for
	// padding, 1 for a blank, 2 to 10 for the digits.
	ShiftedTokens bool

	// Budget pays for all that is unpacked. It is not nil.
	Budget *Budget
}

// ReadAt fills p from an offset that comes from the data, and so may be wild.
func ReadAt(r *io.SectionReader, p []byte, offset int64) error {
	_, err := io.ReadFull(io.NewSectionReader(r, offset, int64(len(p))), p)
	return err
}
