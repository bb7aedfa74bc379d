package solver

import (
	"context"
	"math"
)

// pollInterval is the number of steps between looks at the context: about a
// millisecond's worth.
const pollInterval = 1 << 15

// A meter counts the steps of one job against its budget and its context.
type meter struct {
	ctx      context.Context
	spent    int64
	budget   int64
	nextPoll int64
}

func newMeter(ctx context.Context, budget int64) meter {
	if budget <= 0 {
		budget = math.MaxInt64
	}
	return meter{ctx: ctx, budget: budget}
}

func (m *meter) left() int64 { return m.budget - m.spent }

// ended reports whether the job must stop.
func (m *meter) ended() bool { return m.left() <= 0 || m.ctx.Err() != nil }

// endedLately is like ended, but looks at the context only now and then.
func (m *meter) endedLately() bool {
	if m.spent < m.nextPoll {
		return m.left() <= 0
	}
	m.nextPoll = m.spent + pollInterval
	return m.ended()
}
