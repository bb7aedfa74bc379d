package text

import "time"

// pause is how long a source must be silent before what has come is worth a look.
const pause = 100 * time.Millisecond

// A Waiter is a source that can tell whether a read would keep its caller waiting.
type Waiter interface {
	// Wait reports whether a read would return at once, within the given time.
	Wait(time.Duration) bool
}

type readResult struct {
	n   int
	err error
}

func (in *Input) tellIdle() {
	if in.wait(0) {
		return
	}
	in.OnIdle(false)
	if !in.wait(pause) {
		in.OnIdle(true)
	}
}

// wait reports whether the source has something to give within a time.
func (in *Input) wait(limit time.Duration) bool {
	if in.waiter != nil {
		return in.waiter.Wait(limit)
	}
	if in.pending == nil {
		done, src, room := make(chan readResult, 1), in.src, in.room()
		go func() {
			n, err := src.Read(room)
			done <- readResult{n, err}
		}()
		in.pending = done
	}
	select {
	case got := <-in.pending:
		in.pending <- got
		return true
	case <-time.After(max(limit, time.Millisecond)): // the goroutine needs a moment
		return false
	}
}
