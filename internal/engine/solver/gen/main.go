// Command gen writes the solver's AVX2, AVX-512 and NEON assembly.
// Run it with go generate in the parent folder.
//
// The round is written once, against the instructions in machine.go, which x86.go,
// avx512.go and neon.go spell for their processors. The fork is written twice:
// x86 keeps a set of cells in general registers, and NEON in a vector. The
// bitboard search's deductions are written for x86 alone.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	neonPath := flag.String("neon", "", "arm64 assembly output")
	flag.Parse()

	avx2 := newX86()
	round(avx2)
	round(avx512{avx2})
	avx2.fork()
	deduce()
	build.Generate() // to avo's -out

	arm64 := newNEON()
	round(arm64)
	arm64.fork()
	if err := os.WriteFile(*neonPath, arm64.out.Bytes(), 0o644); err != nil {
		log.Fatalf("-neon: %v", err)
	}
}
