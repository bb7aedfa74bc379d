package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const halfSize = cellSetSize / 2

// places is scratch space for ten sets of cells: where each digit is a
// candidate, and the pairs. The halves lie apart so that a digit can index them.
//
//	| 1 2 3 4 5 6 7 8 9 pairs | 1 2 3 4 5 6 7 8 9 pairs |
//	  cells 0 to 63             cells 64 to 80
type places struct{ operand.Mem }

const (
	pairsSet  = 9
	placeSets = 10
)

func (p places) half(set, half int) operand.Mem {
	return p.Offset((half*placeSets + set) * halfSize)
}

// fork writes the twin of the solver's forkPortable.
func (m *x86) fork() {
	build.TEXT("forkAVX2", attr.NOSPLIT, "func(boards *byte, lane int, to, peers *byte) uint")
	lane := box{firstLane()}
	to := address{base: build.Load(build.Param("to"), build.GP64())}
	peers := operand.Mem{Base: build.Load(build.Param("peers"), build.GP64())}
	where := places{build.AllocLocal(placeSets * cellSetSize)}

	for first := 0; first < 81; first += 32 {
		build.Commentf("Cells from %d.", first)
		low, high := gather(lane, first), gather(lane, first+16)
		m.store(to.plus(2*first), low)
		m.store(to.plus(2*first+avx2Size), high)
		m.locate(low, high, where, first)
	}
	build.VZEROUPPER()

	build.Comment("Rate every pair.")
	best := build.GP64()
	build.XORQ(best, best)
	for half := range 2 {
		eachBit(fmt.Sprint("half", half), load(where.half(pairsSet, half)), func(cell reg.GPVirtual) {
			if half > 0 {
				build.ADDQ(operand.U8(64), cell)
			}
			rating := rate(cell, memory(to), peers, where)
			build.CMPQ(rating, best)
			build.CMOVQHI(rating, best)
		})
	}
	build.Store(best, build.ReturnIndex(0))
	build.RET()
}

// gather turns one lane of sixteen cells into a vector. Cells past the last are 0.
//
//	cell first     | . . a . . . |
//	cell first+1   | . . b . . . |   ->   | a b ... p |
//	...
//	cell first+15  | . . p . . . |
func gather(lane box, first int) vector {
	var halves [2]reg.VecVirtual
	for h := range halves {
		halves[h] = build.YMM()
		half := halves[h].AsX()
		build.VPXOR(half, half, half)
		for i := range 8 {
			if cell := first + 8*h + i; cell < 81 {
				build.VPINSRW(operand.U8(i), memory(lane.next(cell/9).cell(cell%9/3, cell%3)), half, half)
			}
		}
	}
	build.VINSERTI128(operand.U8(1), halves[1].AsX(), halves[0], halves[0])
	return halves[0]
}

// locate stores the bits of 32 cells in each set. A byte's top bit is what can be
// taken, so each digit is brought there in turn.
//
//	a cell's word    | . . . . . . . 9 8 7 6 5 4 3 2 1 |
//	halved, a byte                   | 9 8 7 6 5 4 3 2 |
//	doubled                          | 8 7 6 5 4 3 2 . |   and so on
//	for digit 1      | 1 . . . . . . . . . . . . . . . |   packed with its sign
func (m *x86) locate(low, high vector, where places, first int) {
	storeTopBits := func(set int, bytes vector) {
		cells, half := build.GP64(), where.half(set, first/64)
		build.VPMOVMSKB(operandOf(bytes), cells.As32())
		if first%64 == 0 {
			build.MOVQ(cells, half)
		} else {
			// Writing the whole half lets later loads take it straight from the store.
			build.SHLQ(operand.U8(32), cells)
			build.ORQ(cells, half)
		}
	}
	bytes := pack(build.VPACKUSWB, shiftRight(low, 1), shiftRight(high, 1))
	for digit := 9; digit >= 2; digit-- {
		storeTopBits(digit-1, bytes)
		if digit > 2 {
			bytes = m.do(add, bytes, bytes)
		}
	}
	storeTopBits(0, pack(build.VPACKSSWB, shiftLeft(low, 15), shiftLeft(high, 15)))
	storeTopBits(pairsSet, pack(build.VPACKSSWB, m.isPair(low), m.isPair(high)))
}

func (m *x86) isPair(cells vector) vector {
	rest := m.withoutLowest(cells)
	return m.do(notAnd, m.do(equal, rest, m.none), m.do(equal, m.withoutLowest(rest), m.none))
}

func shiftLeft(v vector, n uint8) vector  { return apply(build.VPSLLW, v, operand.U8(n)) }
func shiftRight(v vector, n uint8) vector { return apply(build.VPSRLW, v, operand.U8(n)) }

// rate counts the peers that share a candidate with a pair, and pairs among
// them twice more.
func rate(cell reg.GPVirtual, snapshot, peers operand.Mem, where places) reg.GPVirtual {
	low, high, twiceCell := build.GP64(), build.GP64(), build.GP64()
	build.MOVWQZX(snapshot.Idx(cell, 2), low)
	build.BLSRQ(low, high)
	build.TZCNTQ(low, low)
	build.TZCNTQ(high, high)
	build.LEAQ(operand.Mem{Base: cell, Index: cell, Scale: 1}, twiceCell)

	var scores [2]reg.GPVirtual
	for half := range scores {
		sharing, pairs := build.GP64(), build.GP64()
		build.MOVQ(where.half(0, half).Idx(low, halfSize), sharing)
		build.ORQ(where.half(0, half).Idx(high, halfSize), sharing)
		build.ANDQ(peers.Offset(half*halfSize).Idx(twiceCell, halfSize), sharing)
		build.MOVQ(where.half(pairsSet, half), pairs)
		build.ANDQ(sharing, pairs)
		build.POPCNTQ(sharing, sharing)
		build.POPCNTQ(pairs, pairs)
		build.LEAQ(operand.Mem{Base: sharing, Index: pairs, Scale: 2}, sharing)
		scores[half] = sharing
	}
	rating := scores[0]
	build.ADDQ(scores[1], rating)
	build.SHLQ(operand.U8(ratingCellBits), rating)
	build.ORQ(cell, rating)
	return rating
}
