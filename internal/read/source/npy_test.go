package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

func npyFile(descr, shape string, data []byte) []byte {
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }\n", descr, shape)
	return slices.Concat(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(dict))), []byte(dict), data)
}

// npyBoards stores each character less '0', so ':' is 10 and '/' is -1.
func npyBoards(boards ...string) []byte {
	data := []byte(strings.Join(boards, ""))
	for i := range data {
		data[i] -= '0'
	}
	return npyFile("|i1", fmt.Sprintf("%d, %d", len(boards), len(boards[0])), data)
}

func shift(board string) string { return strings.Map(func(r rune) rune { return r + 1 }, board) }

func boardLines(boards ...string) string { return "<" + strings.Join(boards, ">\n<") + ">\n" }

func TestNpyLayouts(t *testing.T) {
	want := boardLines(strings.Fields(puzzleLines(t))...)
	for _, name := range []string{"flat.npy", "big-endian.npy", "float.npy", "fortran.npy", "fortran-flat.npy"} {
		results := readFixture(t, name, Options{})
		wantParts(t, results, "", want)
		if place := results[0].Locate(text.Position{Line: 7, Column: 1}); place != (Place{Row: 7}) {
			t.Errorf("%s: Locate = %+v", name, place)
		}
	}
	wantParts(t, readFixture(t, "one.npy", Options{}), "", want[:84])
	wantParts(t, readBytes(npyFile("|u1", "81,", make([]byte, 81)), Options{}), "", boardLines(strings.Repeat("0", 81)))
	wantParts(t, readBytes(npyFile("|u1", "0, 81", nil), Options{}), "", "")
}

func TestNpzIsOneTable(t *testing.T) {
	results := readFixture(t, "pair.npz", Options{})
	wantParts(t, results, "index.npy", "", "puzzles.npy", eachRecord(t, func(r board) string {
		return fmt.Sprintf("puzzles:<%s> solutions:<%s>", r.puzzle, r.solution)
	}))
	if place := results[1].Locate(text.Position{Line: 3, Column: 2}); place.Row != 3 || place.Member != "solutions.npy" {
		t.Errorf("Locate = %+v", place)
	}
	wantParts(t, readFixture(t, "shapes.npz", Options{}), "cubes.npy", eachRecord(t, func(r board) string {
		return fmt.Sprintf("cubes:<%s> ten:<%[1]s> first:<%[1]s> ten_first:<%[1]s> bytes:%[1]q unicode:%[1]q", r.puzzle)
	}))
	pairs := eachRecord(t, func(r board) string { return fmt.Sprintf("<%s> <%s>", r.puzzle, r.solution) })
	results = readFixture(t, "halves.npz", Options{})
	wantParts(t, results[1:], "wide.npy", pairs, "deep.npy", pairs)
	if results[0].Member != "odd.npy" || !strings.Contains(results[0].Unread, "(20, 80)") {
		t.Errorf("got %+v", results[0])
	}
}

func TestArraysPairUpByName(t *testing.T) {
	for names, want := range map[string]string{
		"all__inputs all__labels":                           "all__inputs(inputs labels)",
		"labels puzzles":                                    "puzzles(puzzles labels)",
		"x_test x_train y_test y_train":                     "x_test(x y) x_train(x y)",
		"sudoku_inputs sudoku_labels":                       "sudoku_inputs(inputs labels)",
		"test_inputs train_inputs train_labels":             "test_inputs() train_inputs(inputs labels)",
		"inputs_0 inputs_1":                                 "inputs_0() inputs_1()",
		"test_inputs test_labels train_inputs train_labels": "test_inputs(inputs labels) train_inputs(inputs labels)",
	} {
		root, array := t.TempDir(), npyBoards(solved, solved)
		var members []string
		for name := range strings.FieldsSeq(names) {
			writeFile(t, filepath.Join(root, name+".npy"), array)
			members = append(members, name+".npy", string(array))
		}
		for _, results := range [][]result{collect(openPath(root, Options{})), collect(readStream("a.zip", bytes.NewReader(zipped(t, 0, members...)), Options{}))} {
			var got []string
			for _, r := range results {
				must(t, r.err)
				var columns []string
				for _, column := range r.Table.Columns {
					columns = append(columns, column.Name())
				}
				got = append(got, arrayStem(r.Name())+"("+strings.Join(columns, " ")+")")
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s: got %s, want %s", names, got, want)
			}
		}
	}
}

func TestArraysOfOtherLengthsAndIndexes(t *testing.T) {
	counting := string(npyFile("|u1", "16,", []byte("\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f")))
	data := zipped(t, 0, "inputs.npy", string(npyBoards(solved, solved)), "labels.npy", string(npyBoards(solved)), "starts.npy", counting)
	results := readBytes(data, Options{})
	wantParts(t, results[:3], "starts.npy", "",
		"inputs.npy", strings.Repeat("inputs:"+boardLines(solved), 2), "labels.npy", "labels:"+boardLines(solved))
	wantError(t, results, "not checked against inputs.npy, as the two differ in length")
}

func TestAnswersInATarAreNotPassedUnchecked(t *testing.T) {
	boards, ratings := string(npyBoards(solved, solved)), string(npyFile("|u1", "2,", []byte{1, 2}))
	puzzles := tarred(t, "set/x_train.npy", boards)
	data := slices.Concat(tarred(t, "set/y_train.npy", boards), puzzles)
	wantError(t, readBytes(data, Options{}), "not checked against set/x_train.npy, as they are in a tar")

	var excluding Options
	must(t, excluding.AddExclude("y_*"))
	must(t, firstError(readBytes(data, excluding)))
	must(t, firstError(readBytes(slices.Concat(puzzles, tarred(t, "set/y_train.npy", ratings)), Options{})))
	must(t, firstError(readBytes(slices.Concat(puzzles, tarred(t, "set/y_test.npy", boards)), Options{})))
}

func TestOneHotFaults(t *testing.T) {
	cube := func(board string, classFirst bool) []byte {
		data := make([]byte, 729)
		for cell := range 81 {
			if digit := int(board[cell]) - '1'; digit >= 0 && classFirst {
				data[81*digit+cell] = 1
			} else if digit >= 0 {
				data[9*cell+digit] = 1
			}
		}
		return data
	}
	twice := cube(solved, false)
	twice[9] = 1
	wantParts(t, readBytes(npyFile("|u1", "1, 9, 9, 9", twice), Options{}), "", `<r1c2 is "not one-hot", want 1 to 9 or a blank>`+"\n")
	wantParts(t, readBytes(npyFile("|u1", "9, 9, 9", cube(solved, true)), Options{}), "", boardLines(solved))
	// Read with the digits first, the conflict in its box would be gone.
	conflict := "0004000000000400" + strings.Repeat("0", 65)
	wantError(t, readBytes(npyFile("|u1", "1, 9, 9, 9", cube(conflict, false)), Options{}), "which axis")
}

func TestNpyFortranOrderAcrossPages(t *testing.T) {
	const boards = 4000
	data, want := make([]byte, 81*boards), make([]string, boards)
	for board := range boards {
		for cell := range 81 {
			data[cell*boards+board] = byte((board*7/3 + cell) % 10)
			want[board] += string(rune('0' + data[cell*boards+board]))
		}
	}
	file := bytes.Replace(npyFile("|u1", fmt.Sprint(boards, ", 81"), data), []byte("False"), []byte("True "), 1)
	wantParts(t, readBytes(file, Options{}), "", boardLines(want...))
	cut := readBytes(file[:len(file)-10], Options{})
	wantError(t, cut, "cut off")
	if cut[0].text != boardLines(want[:boards-10]...) {
		t.Errorf("%d bytes before the cut", len(cut[0].text))
	}
}

func TestNpyOtherSizes(t *testing.T) {
	small := slices.Repeat([]string{"1034341221434321"}, 16)
	wantParts(t, readBytes(npyBoards(small...), Options{}), "", boardLines(small...))
	rows := slices.Repeat([]string{"023456789:;<=>?@"}, 16)
	wantParts(t, readBytes(npyBoards(rows...), Options{}), "", boardLines(strings.Join(rows, "")))
}

func TestNpyValuesThatAreNoCells(t *testing.T) {
	for _, c := range []struct {
		descr string
		bits  uint64
		want  string
	}{
		{"<i8", 256 + 5, "261"},
		{"<u8", math.MaxUint64, "18446744073709551615"},
		{"<f8", math.Float64bits(5.5), "5.5"},
		{"<f8", math.Float64bits(math.NaN()), "NaN"},
	} {
		data := make([]byte, 81*8)
		binary.LittleEndian.PutUint64(data[8*40:], c.bits)
		wantParts(t, readBytes(npyFile(c.descr, "9, 9", data), Options{}), "", fmt.Sprintf("<r5c5 is %q, want 1 to 9 or a blank>\n", c.want))
	}
}

func TestNpyEveryByteInEveryPlace(t *testing.T) {
	for value := range 256 {
		data := make([]byte, 81*81)
		for i := range 81 {
			data[82*i] = byte(value)
		}
		for i, line := range strings.Split(readBytes(npyFile("|i1", "81, 9, 9", data), Options{})[0].text, "\n")[:81] {
			want := fmt.Sprintf(`<r%dc%d is "%d"`, i/9+1, i%9+1, int8(value))
			if sign := cells.SignOfNumber(int64(int8(value))); sign != cells.Odd {
				want = "<" + strings.Repeat("0", i) + signsText([]byte{sign}) + strings.Repeat("0", 80-i)
			}
			if !strings.HasPrefix(line, want) {
				t.Fatalf("got %s, want %s", line, want)
			}
		}
	}
}

func TestNpyShiftedTokens(t *testing.T) {
	wantParts(t, readFixture(t, "shifted.npy", Options{ShiftedTokens: true}), "", boardLines(strings.Fields(puzzleLines(t))...))

	padded := npyBoards(strings.Repeat("0", 81), "0"+shift(solved[1:]))
	wantParts(t, readBytes(padded, Options{ShiftedTokens: true}), "", "null\n"+`<r1c1 is "pad", want 1 to 9 or a blank>`+"\n")

	// The first board has no 9, so alone it would pass for plain.
	noNines := shift(strings.ReplaceAll(solved, "9", "0"))
	for _, data := range [][]byte{fixture(t, "shifted.npy"), npyBoards(noNines, strings.Repeat("0", 81), shift(solved))} {
		results := readBytes(data, Options{})
		wantError(t, results, "--shifted-tokens")
		if results[0].text != "" {
			t.Errorf("misread before the error: %s", results[0].text)
		}
	}
}

func TestNpyStrayTenIsOneBadBoard(t *testing.T) {
	puzzle := puzzleLines(t)[:81]
	for _, boards := range [][]string{
		{":" + puzzle[1:]},
		{solved, ":" + solved[1:]},
		append(slices.Repeat([]string{solved}, 128<<10/81), ":"+solved[1:]),
	} {
		r := readBytes(npyBoards(boards...), Options{})[0]
		if r.err != nil || strings.Count(r.text, "<:") != 1 || strings.Count(r.text, "\n") != len(boards) {
			t.Errorf("%d boards: %v\n%.300s", len(boards), r.err, r.text)
		}
	}
}

func TestNpyRefusals(t *testing.T) {
	for words, data := range map[string][]byte{
		"pickled":            fixture(t, "objects.npy"),
		"shape (5, 80)":      npyFile("|u1", "5, 80", nil),
		"shape (5, 3, 9, 9)": npyFile("|u1", "5, 3, 9, 9", nil),
		"shape (2, 9, 9, 9)": npyFile("|u1", "2, 9, 9, 9", bytes.Repeat([]byte{5}, 2*729)),
		`type "<c8"`:         npyFile("<c8", "5, 81", nil),
		"header is damaged":  npyFile("|u1", "-1, 81", nil),
		"more data follows":  slices.Concat(fixture(t, "flat.npy"), fixture(t, "flat.npy")),
	} {
		wantError(t, readBytes(data, Options{}), words)
		if found := describe(readBytes(zipped(t, 0, "a.npy", string(data)), Options{})); !strings.Contains(found, words) {
			t.Errorf("in an archive, got %s, want %q", found, words)
		}
	}
}
