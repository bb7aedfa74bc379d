package solver

// A quad is four lanes of a vector. The seven spare bits of a lane take carries.
type quad = uint64

const (
	eachLane quad = 0x0001_0001_0001_0001
	quadFull      = allDigits * eachLane
	quadTops      = 1 << 15 * eachLane
)

// fillNonEmpty turns each set of digits that is not empty into allDigits.
func fillNonEmpty(sets quad) quad {
	carries := (sets + quadFull) & (eachLane << 9)
	return carries - carries>>9
}

// equalLanes is non-zero in the lanes where a and b are equal.
func equalLanes(a, b quad) quad {
	differ := a ^ b
	return quadTops &^ (differ | (differ | quadTops - eachLane))
}

// lowBits packs the lowest bit of each lane into four bits.
func lowBits(q quad) uint64 { return q & eachLane * (1<<60 | 1<<45 | 1<<30 | 1<<15) >> 60 }

func withoutLowest(sets quad) quad { return sets & (sets + quadFull) }

// ifSingle empties each set of more than one digit.
func ifSingle(sets quad) quad { return sets &^ fillNonEmpty(withoutLowest(sets)) }
