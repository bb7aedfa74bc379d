// Gen writes the kernel's assembly into the parent folder.
//
// Each routine is written once, against the small instruction set in
// machine.go. The files x86.go and neon.go spell those instructions for their
// processors. Those in fields.go and snappy.go are for x86 alone.
// Run it with: go generate ./internal/engine/kernel
package main

import (
	"log"
	"os"
)

func main() {
	for path, m := range map[string]machine{
		"../vector_amd64.s": newAVX2(),
		"../vector_arm64.s": newNEON(),
	} {
		validVector(m)
		decodeVector(m)
		compareGroup(m)
		encodeGroup(m)
		validGroup(m)
		screenGroup(m, "screenGroup")
		screenAnswersGroup(m)
		write(path, m)
	}
	wide := newAVX512()
	screenGroup(wide, "screenWideGroup")
	write("../wide_amd64.s", wide)
	fields := newAVX2()
	endsAVX2(fields)
	skipAVX2(fields)
	write("../fields_amd64.s", fields)
	snappy := newAVX2()
	unsnappyAVX2(snappy)
	write("../snappy_amd64.s", snappy)
}

func write(path string, m machine) {
	source, err := m.source()
	if err == nil {
		err = os.WriteFile(path, source, 0o644)
	}
	if err != nil {
		log.Fatalf("%s: %v", path, err)
	}
}
