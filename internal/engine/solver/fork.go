package solver

import "math/bits"

// A rating is a cell of a snapshot, and above it a score for guessing there.
// The higher rating is the better; 0 stands for no cell.
type rating uint

const ratingCellBits = 7

// A cellSet has a bit for each cell of a snapshot.
type cellSet [2]uint64

// peersOf holds the cells that share a unit with each cell, itself included.
var peersOf = func() (peers [81]cellSet) {
	for cell := range peers {
		for other := range peers {
			box, otherBox := cell/9, other/9
			sameRow := box/3 == otherBox/3 && cell%9/3 == other%9/3
			sameColumn := box%3 == otherBox%3 && cell%3 == other%3
			if box == otherBox || sameRow || sameColumn {
				peers[cell][other/64] |= 1 << (other % 64)
			}
		}
	}
	return peers
}()

// guessCell returns the cell of the best rating, or failing that an open cell
// with the fewest candidates.
func (s *snapshot) guessCell(best rating) (cell uint) {
	if best != 0 {
		return uint(best) % (1 << ratingCellBits)
	}
	fewest := 10
	for i, candidates := range s {
		if n := bits.OnesCount16(candidates); 1 < n && n < fewest {
			cell, fewest = uint(i), n
		}
	}
	return cell
}

// forkPortable copies a lane into a snapshot, and returns the best rating among
// its pairs: the cells with two candidates. A pair scores a point for each peer
// that shares a candidate with it, and three if that peer is a pair too, since
// the guess may settle it.
func forkPortable(boards *laneBoards, lane int, to *snapshot) (best rating) {
	for b := range boards {
		from := boards[b].lane(lane)
		for i := range 9 {
			to[9*b+i] = from[i*laneCount]
		}
	}
	places, pairs := to.locate()
	for half, rest := range pairs {
		for ; rest != 0; rest &= rest - 1 {
			cell := 64*half + bits.TrailingZeros64(rest)
			low, high := &places[bits.TrailingZeros16(to[cell])], &places[bits.Len16(to[cell])-1]
			score := 0
			for h := range pairs {
				sharing := (low[h] | high[h]) & peersOf[cell][h]
				score += bits.OnesCount64(sharing) + 2*bits.OnesCount64(sharing&pairs[h])
			}
			best = max(best, rating(score<<ratingCellBits|cell))
		}
	}
	return best
}

// locate returns the cells where each digit is a candidate, and the pairs.
func (s *snapshot) locate() (places [9]cellSet, pairs cellSet) {
	for first := uint(0); first < 81; first += 4 {
		cells := quad(s[first]) | quad(s[first+1])<<16 | quad(s[first+2])<<32 | quad(s[first+3])<<48
		half, shift := first/64, first%64
		for d := range places {
			places[d][half] |= lowBits(cells>>d) << shift
		}
		rest := withoutLowest(cells)
		pairs[half] |= lowBits(fillNonEmpty(rest)&^fillNonEmpty(withoutLowest(rest))) << shift
	}
	return places, pairs
}
