package kernel

import "encoding/binary"

// A tally counts cells: nibble d-1 counts the digit d, and nibble 9 counts
// strays, the bytes that do not belong. A unit has nine cells, so no nibble of
// its tally overflows.
type tally = uint64

const (
	stray      tally = 0x1_000000000
	strayBits  tally = 0xf_000000000
	repeatBits tally = 0x0_eeeeeeeee // set when a digit's count passes 1
)

// A tallyTable gives the tally of any byte, with no need of a bounds check.
type tallyTable = [256]tally

var (
	digitTallies  = newTallyTable(1, "\x00")
	cellTallies   = newTallyTable('1', ".0")
	answerTallies = newTallyTable('1', "")
)

func newTallyTable(one byte, blanks string) (table tallyTable) {
	for b := range table {
		table[b] = stray
	}
	for i := range byte(9) {
		table[one+i] = 1 << (4 * i)
	}
	for _, blank := range []byte(blanks) {
		table[blank] = 0
	}
	return table
}

// tallyUnits returns the OR of the tallies of all 27 units. No branch depends on
// the board. Each box is unrolled so that its sums stay in registers.
func tallyUnits(board *[81]byte, of *tallyTable) tally {
	var all tally
	var rows [9]tally
	for stack := 0; stack < 9; stack += 3 {
		var left, middle, right tally
		for band := 0; band < 3; band++ {
			box := (*[21]byte)(board[band*27+stack:])
			sums := (*[3]tally)(rows[band*3:])

			a, b, c := of[box[0]], of[box[1]], of[box[2]]
			left, middle, right = left+a, middle+b, right+c
			top := a + b + c
			sums[0] += top

			a, b, c = of[box[9]], of[box[10]], of[box[11]]
			left, middle, right = left+a, middle+b, right+c
			centre := a + b + c
			sums[1] += centre

			a, b, c = of[box[18]], of[box[19]], of[box[20]]
			left, middle, right = left+a, middle+b, right+c
			bottom := a + b + c
			sums[2] += bottom

			all |= top + centre + bottom
		}
		all |= left | middle | right
	}
	return all | rows[0] | rows[1] | rows[2] | rows[3] | rows[4] | rows[5] | rows[6] | rows[7] | rows[8]
}

func boardAt(text []byte, start uint32) *[81]byte {
	return (*[81]byte)(text[start:])
}

func validPortable(cells *[81]byte) bool {
	return tallyUnits(cells, &digitTallies)&repeatBits == 0
}

func validEachPortable(boards [][81]byte, results []bool) {
	for i := range boards {
		results[i] = validPortable(&boards[i])
	}
}

func screenPortable(text []byte, starts []uint32, verdicts []Verdict) {
	for i, start := range starts {
		all := tallyUnits(boardAt(text, start), &cellTallies)
		verdict := Pass
		if all&repeatBits != 0 {
			verdict = Fail
		}
		if all&strayBits != 0 {
			verdict = NotCells
		}
		verdicts[i] = verdict
	}
}

func screenAnswersPortable(text []byte, puzzles, answers []uint32, verdicts []Verdict) {
	for i, start := range puzzles {
		puzzle, answer := boardAt(text, start), boardAt(text, answers[i])
		faults := tallyUnits(answer, &answerTallies) & (repeatBits | strayBits)
		for cell, given := range puzzle {
			faults |= cellTallies[given] &^ answerTallies[answer[cell]]
		}
		verdict := Pass
		if faults != 0 {
			verdict = Fail
		}
		verdicts[i] = verdict
	}
}

func decodePortable(digits, text *[81]byte) bool {
	var all tally
	for i, c := range text {
		all |= cellTallies[c]
		digits[i] = byte(max(int(c)-'0', 0)) // as an int it compiles to no branch
	}
	return all&strayBits == 0
}

func encodePortable(text, numbers []byte, zero byte) bool {
	const eachByte, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	by, strays, n := uint64('0'-zero)*eachByte, uint64(0), 0
	for ; n+8 <= len(text); n += 8 {
		word := binary.LittleEndian.Uint64(numbers[n : n+8])
		word = (word&low + by&low) ^ (word^by)&^low // no carry leaves a byte
		binary.LittleEndian.PutUint64(text[n:n+8], word)
		// A byte past 9 has its high bit set, either as it is or with this added.
		digits := word ^ '0'*eachByte
		strays |= digits | (digits + (0x80-10)*eachByte)
	}
	all := strays&^low == 0
	for ; n < len(text); n++ {
		digit := numbers[n] - zero
		text[n], all = '0'+digit, all && digit <= 9
	}
	return all
}
