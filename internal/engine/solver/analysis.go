package solver

// An analysis is the scratch space for tracing a dead end back to a clause.
type analysis struct {
	marks   []mark      // by candidate
	marked  []candidate // those to clear afterwards
	learnt  []literal
	pending []literal // a stack of premises still to look at
	levels  [maxSize*maxSize + 1]bool
}

type mark uint8

const (
	unmarked mark = iota
	implied       // by the clause being learnt
	notImplied
)

func (a *analysis) reset(candidates int) { a.marks = resized(a.marks, candidates) }

func (a *analysis) mark(c candidate, m mark) {
	a.marks[c] = m
	a.marked = append(a.marked, c)
}

// appendPremises appends the failed literals that force c's value through why.
func (l *learner) appendPremises(to []literal, c candidate, why cause) []literal {
	switch why.kind() {
	case byRival:
		return append(to, ruledOut(candidate(why.number())))
	case byGroup:
		for _, member := range l.group(why.number()) {
			if member != c && l.origins[member].level > 0 {
				to = append(to, placed(member))
			}
		}
	case byClause:
		for _, other := range l.store.literalsOf(why.number()) {
			if other.candidate() != c {
				to = append(to, other)
			}
		}
	}
	return to
}

// analyse replaces literals of the latest level by their premises until one is
// left. It returns the clause, as jumpBack wants it, and its glue.
func (l *learner) analyse(end deadEnd) (learnt []literal, glue int32) {
	a := &l.analysis
	a.learnt = append(a.learnt[:0], 0)
	a.pending = l.appendPremises(append(a.pending[:0], end.literal), end.literal.candidate(), end.cause)
	unresolved := 0
	for position := len(l.literals) - 1; ; position-- {
		unresolved += l.takePending()
		for a.marks[l.literals[position].candidate()] == unmarked {
			position--
		}
		latest := l.literals[position]
		if unresolved--; unresolved == 0 {
			a.learnt[0] = latest.negated()
			break
		}
		a.pending = l.appendPremises(a.pending[:0], latest.candidate(), l.origins[latest.candidate()].cause)
	}
	l.dropImplied()
	for _, c := range a.marked {
		a.marks[c] = unmarked
	}
	a.marked = a.marked[:0]
	return a.learnt, l.orderByLevel()
}

// takePending moves new premises of earlier levels into the clause, and counts
// those of the latest level.
func (l *learner) takePending() (latest int) {
	a := &l.analysis
	for _, premise := range a.pending {
		c, level := premise.candidate(), l.levelOf(premise)
		if a.marks[c] != unmarked || level == 0 {
			continue
		}
		a.mark(c, implied)
		l.chooser.bump(&l.cover, c)
		if level == l.level() {
			latest++
		} else {
			a.learnt = append(a.learnt, premise)
			a.levels[level] = true
		}
	}
	return latest
}

// dropImplied shortens the clause by the literals whose failure follows from
// that of the others.
func (l *learner) dropImplied() {
	a := &l.analysis
	kept := a.learnt[:1]
	for _, premise := range a.learnt[1:] {
		if !l.premisesImplied(premise.candidate()) {
			kept = append(kept, premise)
		}
	}
	a.learnt = kept
}

func (l *learner) premisesImplied(c candidate) bool {
	a := &l.analysis
	from := l.origins[c]
	if from.cause == byChoice || !a.levels[from.level] {
		return false
	}
	start := len(a.pending)
	a.pending = l.appendPremises(a.pending, c, from.cause)
	all := true
	for i := start; all && i < len(a.pending); i++ {
		premise := a.pending[i].candidate()
		if l.origins[premise].level == 0 {
			continue
		}
		if a.marks[premise] == unmarked {
			verdict := notImplied
			if l.premisesImplied(premise) {
				verdict = implied
			}
			a.mark(premise, verdict)
		}
		all = a.marks[premise] == implied
	}
	a.pending = a.pending[:start]
	return all
}

// orderByLevel moves the clause's second latest literal into second place, and
// counts the clause's levels.
func (l *learner) orderByLevel() (glue int32) {
	a := &l.analysis
	for i := 2; i < len(a.learnt); i++ {
		if l.levelOf(a.learnt[i]) > l.levelOf(a.learnt[1]) {
			a.learnt[1], a.learnt[i] = a.learnt[i], a.learnt[1]
		}
	}
	glue = 1
	for level, used := range a.levels[:l.level()] {
		if used {
			glue++
			a.levels[level] = false
		}
	}
	return glue
}
