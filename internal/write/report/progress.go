package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"example.com/sudoku/internal/check/pipeline"
)

const (
	barDelay    = 500 * time.Millisecond
	barInterval = 100 * time.Millisecond
	barWidth    = 20
	eraseLine   = "\r\x1b[K"
)

// A Bar shows the progress of a long run on a terminal, and keeps out of the
// way of whatever else is written there.
type Bar struct {
	terminal io.Writer
	columns  int
	stop     chan struct{}
	stopped  chan struct{}

	mu      sync.Mutex
	shown   bool
	midLine bool // other output has not finished its line
}

// StartBar starts drawing, after a delay that short runs do not outlast.
func StartBar(terminal io.Writer, columns int, progress *pipeline.Progress) *Bar {
	b := &Bar{terminal: terminal, columns: columns, stop: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(b.stopped)
		for wait := barDelay; ; wait = barInterval {
			select {
			case <-time.After(wait):
				b.draw(progress)
			case <-b.stop:
				return
			}
		}
	}()
	return b
}

func (b *Bar) draw(progress *pipeline.Progress) {
	boards, origin, done, total := progress.Now()
	// With no size known and no board yet, it is likely a person typing.
	if origin == nil || total == 0 && boards == 0 {
		return
	}
	text := string(appendCount(nil, int(boards), "board"))
	if total > 0 {
		share := min(1, float64(done)/float64(total))
		filled := int(share * barWidth)
		text = fmt.Sprintf("[%s%s] %3d%% %s", strings.Repeat("=", filled), strings.Repeat(" ", barWidth-filled), int(100*share), text)
	}
	// A line that wraps could not be erased, and a character may be two columns wide.
	if name := Escape(origin.File); len(text)+len(name)+2 < b.columns {
		text += "  " + name
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.midLine {
		_, _ = io.WriteString(b.terminal, eraseLine+text[:min(len(text), max(b.columns-1, 0))])
		b.shown = true
	}
}

func (b *Bar) erase() {
	if b.shown {
		_, _ = io.WriteString(b.terminal, eraseLine)
		b.shown = false
	}
}

// Stop erases the bar for good.
func (b *Bar) Stop() {
	close(b.stop)
	<-b.stopped
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
}

// Around returns a writer to the same terminal that erases the bar first.
func (b *Bar) Around(w io.Writer) io.Writer { return &aroundBar{b, w} }

type aroundBar struct {
	bar *Bar
	w   io.Writer
}

func (a *aroundBar) Write(p []byte) (int, error) {
	a.bar.mu.Lock()
	defer a.bar.mu.Unlock()
	a.bar.erase()
	a.bar.midLine = len(p) > 0 && p[len(p)-1] != '\n'
	return a.w.Write(p)
}
