package solver

import "slices"

// A clause is a learnt set of literals, at least one of which must hold.
// Its first two are watched: nothing follows from it until one of them fails.
type clause struct {
	start, end int32 // in clauseStore.literals
	// glue is the number of levels that it spanned when learnt. The fewer, the
	// more useful it tends to be.
	glue int32
}

// permanent is the glue of a clause that does not follow from the rules, and so
// cannot be learnt again.
const permanent = 0

type watch struct {
	clause  int32
	blocker literal // one of its literals; while that holds, the clause needs no look
}

type clauseStore struct {
	clauses  []clause
	literals []literal
	watches  [][]watch // by literal
}

func (s *clauseStore) reset(literals int) {
	s.unwatchAll()
	s.clauses, s.literals = s.clauses[:0], s.literals[:0]
	s.watches = resized(s.watches, literals)
}

func (s *clauseStore) unwatchAll() {
	for n := range s.clauses {
		for _, l := range s.literalsOf(n)[:2] {
			s.watches[l] = s.watches[l][:0]
		}
	}
}

func (s *clauseStore) literalsOf(n int) []literal {
	return s.literals[s.clauses[n].start:s.clauses[n].end]
}

// add stores a clause of two or more literals and returns its number.
func (s *clauseStore) add(literals []literal, glue int32) int {
	n, start := len(s.clauses), len(s.literals)
	first, second := literals[0], literals[1]
	s.literals = append(s.literals, literals...)
	s.clauses = append(s.clauses, clause{int32(start), int32(len(s.literals)), glue})
	s.watches[first] = append(s.watches[first], watch{int32(n), second})
	s.watches[second] = append(s.watches[second], watch{int32(n), first})
	return n
}

// forgetHalf drops the less useful half of the clauses. It renumbers the rest,
// so no guess may be in force.
func (s *clauseStore) forgetHalf() {
	s.unwatchAll()
	slices.SortFunc(s.clauses, func(a, b clause) int {
		if a.glue != b.glue {
			return int(a.glue - b.glue)
		}
		return int(b.start - a.start)
	})
	kept, literals := s.clauses[:(len(s.clauses)+1)/2], s.literals
	slices.SortFunc(kept, func(a, b clause) int { return int(a.start - b.start) })
	s.clauses, s.literals = s.clauses[:0], s.literals[:0]
	for _, c := range kept {
		s.add(literals[c.start:c.end], c.glue)
	}
}

// propagate visits the clauses that watch a literal which has just failed.
func (s *clauseStore) propagate(t *trail, failed literal) (end deadEnd, dead bool) {
	watches := s.watches[failed]
	kept := watches[:0]
visit:
	for i, w := range watches {
		if t.holds[w.blocker] {
			kept = append(kept, w)
			continue
		}
		literals := s.literalsOf(int(w.clause))
		other := literals[0] ^ literals[1] ^ failed
		w.blocker = other
		if t.holds[other] {
			kept = append(kept, w)
			continue
		}
		for k := 2; k < len(literals); k++ {
			if l := literals[k]; !t.holds[l.negated()] {
				literals[0], literals[1], literals[k] = other, l, failed
				s.watches[l] = append(s.watches[l], w)
				continue visit
			}
		}
		kept = append(kept, w)
		why := byClause.of(int(w.clause))
		if t.holds[other.negated()] {
			s.watches[failed] = append(kept, watches[i+1:]...)
			return deadEnd{other, why}, true
		}
		t.assert(other, why)
	}
	s.watches[failed] = kept
	return deadEnd{}, false
}
