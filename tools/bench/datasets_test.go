//go:build unix

package main

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestDatasetsHaveTheirShapes(t *testing.T) {
	l := tinyLab(t)
	const arrays = `\[\[\d(, \d){8}\](, \[\d(, \d){8}\]){8}\]`
	for _, c := range []struct {
		set   dataset
		shape string
	}{
		{linesSet, `([.1-9]{81}\n)+`},
		{pairsSet, `puzzle,solution\n(\d{81},[1-9]{81}\n)+`},
		{ratedSet, `id,puzzle,solution,clues,difficulty\n(\d+,[.1-9]{81},[1-9]{81},\d+,\d+\.\d\n)+`},
		{sourcedSet, `source,question,answer,rating\n(\w+,[.1-9]{81},[1-9]{81},[1-9]\d*\n)+`},
		{gridsSet, `Grid 01\n(\d{9}\n){9}(Grid \d+\n(\d{9}\n){9})+`},
		{nestedSet, `(\{"id": \d+, "puzzle": ` + arrays + `, "solution": ` + arrays + `\}\n)+`},
		{otherSets[1], `puzzle,solution\n([.1-6]{36},[1-6]{36}\n)+`},
		{otherSets[6], `id,note,puzzle,solution\n(\d+,"from ""\w+"", no\. \d+",[.1-9]{81},[1-9]{81}\n)+`},
		{
			npySet("inputs.npy", 200, func(r *record) *line { return &r.givens }),
			`.NUMPY\x01\x00v\x00\{'descr': '\|u1', 'fortran_order': False, 'shape': \(200, 81\), \} {55}\n[\x00-\x09]+`,
		},
	} {
		if text := must(os.ReadFile(l.dataset(c.set).path)); !regexp.MustCompile("^" + c.shape + "$").Match(text) {
			t.Errorf("%s starts with %.300q", c.set.file, text)
		}
	}
}

func TestDataFolderIsReusedAndKept(t *testing.T) {
	l := tinyLab(t)
	textRows(l)
	if l.err != nil {
		t.Fatal(l.err)
	}
	var figures strings.Builder
	if err := run(t.Context(), []string{"--scale=0.00001", "--runs=1", "--only=text", "--data", l.dataPath("")}, &figures, io.Discard); err != nil {
		t.Fatal(err)
	}
	if want := "`grids.txt`: 200 grids"; !strings.Contains(figures.String(), want) {
		t.Errorf("no %q in\n%s", want, &figures)
	}
	if kept := must(os.ReadDir(l.dataPath(""))); len(kept) != 6 {
		t.Errorf("the folder holds %v", kept)
	}
}
