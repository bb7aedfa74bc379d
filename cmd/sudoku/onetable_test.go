package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"example.com/sudoku/internal/testkit"
)

type tableRow struct {
	ID       string `parquet:"id"`
	Variant  string `parquet:"variant"`
	Puzzle   string `parquet:"puzzle"`
	Solution string `parquet:"solution"`
}

// oneTable returns levels whose ids are their verdicts.
func oneTable() []tableRow {
	rng := testkit.Rand(1)
	var levels []tableRow
	for _, id := range []string{"ok", "conflict", "wrong-answer", "malformed", "undecided", "wrong-answer"} {
		solved := testkit.Solved(rng, testkit.Classic())
		levels = append(levels, tableRow{id, "classic", solved.Keep(rng, 40).String(), solved.String()})
	}
	levels[1].Puzzle = "11" + levels[1].Puzzle[2:]
	levels[2].Solution = levels[0].Solution
	levels[3].Puzzle = levels[3].Puzzle[1:]
	levels[4].Variant = "killer"
	levels[5].Variant = "diagonal"
	return levels
}

// each writes every level in a form, whose verbs are its four fields.
func each(levels []tableRow, form, between string) string {
	var texts []string
	for _, l := range levels {
		texts = append(texts, strings.NewReplacer("%i", l.ID, "%v", l.Variant, "%p", l.Puzzle, "%s", l.Solution).Replace(form))
	}
	return strings.Join(texts, between)
}

func inEveryFormat(t *testing.T, levels []tableRow) map[string]string {
	rows := func(form string) string { return each(levels, form, "") }
	list := func(form string) string { return each(levels, form, ", ") }
	const object = `{"id": "%i", "variant": "%v", "puzzle": "%p", "solution": "%s"}`
	columns := func(form string) string {
		return fmt.Sprintf(form, list(`"%i"`), list(`"%v"`), list(`"%p"`), list(`"%s"`))
	}
	var stored bytes.Buffer
	if err := parquet.Write(&stored, levels); err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"a.csv":        "id,variant,puzzle,solution\n" + rows("%i,%v,%p,%s\n"),
		"quoted.csv":   "Levels\nid;variant;puzzle;solution\n" + rows(`"%i";"%v";"%p";"%s"`+"\r\n"),
		"a.tsv":        "solution\tpuzzle\tvariant\tid\n" + rows("%s\t%p\t%v\t%i\n"),
		"a.md":         "| id | variant | puzzle | solution |\n|---|---|---|---|\n" + rows("| %i | %v | %p | %s |\n"),
		"a.jsonl":      rows(object + "\n"),
		"list.json":    "[" + list(object) + "]",
		"pack.json":    "{\n\"levels\": [\n" + each(levels, object, ",\n") + "\n]}\n",
		"columns.json": columns(`{"id": [%s], "variant": [%s], "puzzle": [%s], "solution": [%s]}`),
		"a.yaml":       "levels:\n" + rows("- id: %i\n  variant: %v\n  puzzle: %p\n  solution: '%s'\n"),
		"stream.yaml":  rows("---\nid: %i\nvariant: %v\npuzzle: %p\nsolution: %s\n"),
		"columns.yaml": columns("id: [%s]\nvariant: [%s]\npuzzle: [%s]\nsolution: [%s]\n"),
		"a.toml":       rows("[[level]]\nid = '%i'\nvariant = '%v'\npuzzle = '%p'\nsolution = '%s'\n"),
		"columns.toml": columns("id = [%s]\nvariant = [%s]\npuzzle = [%s]\nsolution = [%s]\n"),
		"a.xml":        "<pack>" + rows("<level id='%i' variant='%v'><puzzle>%p</puzzle><solution>%s</solution></level>\n") + "</pack>",
		"a.js":         "export const levels = [\n" + rows("  { id: '%i', variant: '%v', puzzle: '%p', solution: '%s' },\n") + "];\n",
		"a.py":         "import json\n\nLEVELS = [\n" + rows("    dict(id='%i', variant='%v', puzzle='%p', solution='%s'),\n") + "]\n",
		"a.go":         "package a\n\nvar levels = []Level{\n" + rows("\t{ID: \"%i\", Variant: \"%v\", Puzzle: `%p`, Solution: `%s`},\n") + "}\n",
		"a.parquet":    stored.String(),
		"a.xlsx":       workbookOf(t, append([]tableRow{{"id", "variant", "puzzle", "solution"}}, levels...)),
	}
}

func workbookOf(t *testing.T, rows []tableRow) string {
	const cell = `<c t="inlineStr"><is><t>@</t></is></c>`
	form := "<row>"
	for _, field := range []string{"%i", "%v", "%p", "%s"} {
		form += strings.Replace(cell, "@", field, 1)
	}
	return zipOf(t,
		"xl/workbook.xml", `<workbook><sheets><sheet name="Levels" id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="worksheets/a.xml"/></Relationships>`,
		"xl/worksheets/a.xml", "<worksheet><sheetData>"+each(rows, form+"</row>", "")+"</sheetData></worksheet>")
}

// zipOf takes the name of each member, and then its text.
func zipOf(t *testing.T, members ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(members); i += 2 {
		w, err := archive.Create(members[i])
		if err == nil {
			_, err = w.Write([]byte(members[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func writeFile(t *testing.T, path, text string) string {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOneTableGivesOneResultInEveryFormatAndPlace(t *testing.T) {
	levels := oneTable()
	want := each(levels, "%i=%i ", "") + "answers=4 status=1"
	for name, text := range inEveryFormat(t, levels) {
		folder := t.TempDir()
		file := writeFile(t, filepath.Join(folder, "found", name), text)
		archive := writeFile(t, filepath.Join(folder, "a.zip"), zipOf(t, name, text))
		for _, place := range []string{file, filepath.Dir(file), archive, "-"} {
			cmd := command(t, "sudoku", "check", "--all", "--output", "json", place)
			cmd.Stdin = strings.NewReader(text)
			output, _ := cmd.Output()
			got := ""
			for line := range bytes.Lines(output) {
				var object struct {
					Type, ID, Verdict string
					Answers           int `json:"answers_checked"`
				}
				if err := json.Unmarshal(line, &object); err != nil {
					t.Fatal(err)
				}
				if object.Type == "board" {
					got += object.ID + "=" + object.Verdict + " "
				} else {
					got += fmt.Sprintf("answers=%d status=%d", object.Answers, cmd.ProcessState.ExitCode())
				}
			}
			if got != want {
				t.Errorf("%s, as %s:\ngot  %s\nwant %s", name, place, got, want)
			}
		}
	}
}
