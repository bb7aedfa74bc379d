package grid

import (
	"bytes"
	"slices"
	"strconv"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// sample returns the lines ahead that may be rows, up to the first gap after a few.
func (r *reader) sample() [][]byte {
	lines := make([][]byte, 0, cells.ClassicSize)
	for n := 0; n < 2*cells.MaxRow && len(lines) < cells.MaxRow; n++ {
		l := r.In.Line(n)
		if l == nil {
			break
		}
		switch line := unwrap(l.Text); {
		case len(line) < cells.SmallSize && text.Spaces.HoldsAll(line):
			if len(lines) >= cells.SmallSize {
				return lines
			}
		case cells.IsRule(line):
		case r.mayBeRow(line):
			lines = append(lines, line)
		case len(lines) != 1: // after one row it may be a damaged second
			return lines
		}
	}
	return lines
}

// usualStyle returns one of the two commonest styles if a line has it, which spares learning.
func (r *reader) usualStyle(line []byte) (usual style) {
	if blank := bytes.IndexAny(line, ".0_"); blank >= 0 && r.plainStyle(line).size != 0 {
		usual = r.plainStyle(line)
		usual.blank = line[blank]
	}
	return usual
}

// plainStyle is usualStyle without the blank.
func (r *reader) plainStyle(line []byte) style {
	const size = cells.ClassicSize
	plain := style{splitter: splitter{kind: compact}, size: size, width: size}
	switch {
	case cells.Plain.Count(line) != size || !r.Cells.IsSize(size):
		return style{}
	case len(line) == 2*size-1 && bytes.Count(line, []byte(" ")) == size-1 && !bytes.Contains(line, []byte("  ")):
		plain.kind = spaced
	case len(line) != size:
		return style{}
	}
	return plain
}

// learn returns the style under which most lines are rows, or the zero style.
func (r *reader) learn(lines [][]byte) (best style) {
	if len(lines) == cells.ClassicSize { // no other style could score more for a full grid in a usual one
		usual := r.plainStyle(lines[0])
		isOther := func(line []byte) bool {
			return cells.Blanks.HoldsAny(line) || r.plainStyle(line) != usual || line[0] == ' ' || line[len(line)-1] == ' '
		}
		if usual.size != 0 && !slices.ContainsFunc(lines, isOther) {
			return usual
		}
	}
	most := 0
	for _, splitter := range splittersFor(lines) {
		for _, s := range r.stylesFor(make([]style, 0, 8), splitter, lines) {
			score := 0
			for _, line := range lines {
				r.spans = s.split(r.spans[:0], line, s.size)
				kind, _ := s.classify(r.Cells, line, r.spans)
				score += [...]int{optional: 1, flawed: 2, exact: 6}[kind]
			}
			switch {
			case !r.Cells.IsSize(s.size):
				score = score * 3 / 4
			case len(lines) == s.size && !s.labelled:
				score += score * 3 / 4
			case s.size == cells.ClassicSize, s.size == r.Cells.Last:
				score += score / 2
			}
			if score > most {
				best, most = s, score
			}
		}
	}
	return best
}

// stylesFor fills an empty slice with the styles that the fields of some lines suggest.
func (r *reader) stylesFor(styles []style, sp splitter, lines [][]byte) []style {
	if sp.kind == fixedWidth {
		for _, size := range r.Cells.Sizes() {
			styles = append(styles, style{splitter: sp, size: size, width: size})
		}
		return styles
	}
	var vote cells.Vote
	rows := make([][][]byte, len(lines))
	for i, line := range lines {
		r.spans = sp.split(r.spans[:0], line, 0)
		rows[i] = wordsOf(line, r.spans)
		vote.Add(len(rows[i]))
	}
	s := signsOf(rows)
	s.splitter, s.width = sp, vote.Winner
	used := usedColumns(rows, s.width)
	s.labelled = used.Len() > cells.SmallSize && areLabels(rows, used.From)
	for _, size := range r.Cells.Sizes() {
		if s.size = size; s.place(used, r.Cells.IsSize(s.width)) {
			styles = append(styles, s)
		}
		if near := s; cells.Near(s.width, size) && s.width != size {
			near.width, near.skip, near.labelled = size, 0, false
			styles = append(styles, near)
		}
	}
	for i := range styles {
		styles[i].labelled = styles[i].labelled && styles[i].skip > used.From
	}
	if len(lines) == s.width && s.width >= cells.SmallSize && !r.Cells.IsSize(s.width) {
		s.size, s.skip, s.labelled = s.width, 0, false
		styles = append(styles, s)
	}
	return styles
}

// place finds the cells among a row's fields, where it is certain which they are.
func (s *style) place(used span, widthIsSize bool) bool {
	switch s.skip = 0; {
	case s.width <= s.size:
		return s.width == s.size
	case s.labelled && used.Len() == s.size+1, s.labelled && used.Len() < s.size && s.width == used.From+1+s.size:
		s.skip = used.From + 1
		return true
	case s.kind != delimited, widthIsSize:
		return false
	case used.Len() == s.size:
		s.skip = used.From
		return true
	}
	return used.To <= s.size && (s.width == s.size+1 || used.From == 0 && s.size == cells.ClassicSize)
}

func wordsOf(line []byte, spans []span) [][]byte {
	words := make([][]byte, len(spans))
	for i, s := range spans {
		words[i] = s.In(line)
	}
	return words
}

// usedColumns returns the fields that are not empty in all rows of a width.
func usedColumns(rows [][][]byte, width int) span {
	used := span{From: width}
	for _, row := range rows {
		if len(row) != width || isPaddedTitle(row) {
			continue
		}
		for i, word := range row {
			if len(word) > 0 {
				used = span{From: min(used.From, i), To: max(used.To, i+1)}
			}
		}
	}
	return used
}

// isPaddedTitle reports whether fields are some words, and the empty ones that a sheet adds.
func isPaddedTitle(fields [][]byte) bool {
	isFilled := func(field []byte) bool { return len(field) > 0 }
	first := slices.IndexFunc(fields, isFilled)
	return first >= 0 && text.Letters.Count(fields[first]) > 1 && !slices.ContainsFunc(fields[first+1:], isFilled)
}

// signsOf returns a style with what the signs of some rows say.
func signsOf(rows [][][]byte) (s style) {
	var blanks cells.Vote
	lettered, marked, blank := 0, 0, 0
	for _, row := range rows {
		letters := 0
		for _, word := range row {
			switch sign := cells.SignOf(word); {
			case cells.Blanks[sign]:
				blanks.Add(int(sign))
				blank++
			case text.Letters[sign]:
				letters++
			case cells.IsPencilMarks(word), isEntry(word):
				marked++
			}
		}
		if letters > 1 {
			lettered++
		}
	}
	return style{lettered: 2*lettered > len(rows), pencil: marked > 1 && blank <= 1, blank: byte(blanks.Winner)}
}

// isEntry reports whether a word is a digit that a player entered, as .sdx files write it.
func isEntry(word []byte) bool { return len(word) == 2 && word[0] == 'u' && text.Digits[word[1]] }

// areLabels reports whether a column counts the rows, after any that heads them.
func areLabels(rows [][][]byte, column int) bool {
	var labels [][]byte
	for _, row := range rows {
		if column < len(row) && len(row[column]) > 0 {
			labels = append(labels, row[column])
		}
	}
	for from := range min(2, len(labels)) {
		if first := labels[from:min(len(labels), from+cells.ClassicSize)]; len(first) > 2 && 4*counting(first) >= 3*len(first) {
			return true
		}
	}
	return false
}

// isHeading reports whether fields name the columns of a grid, perhaps after its corner.
func isHeading(fields [][]byte, size int) bool {
	fields = slices.DeleteFunc(fields, func(field []byte) bool { return len(field) == 0 })
	return len(fields) >= size && len(fields) <= size+1 && counting(fields[len(fields)-size:]) == size
}

var labelWords = text.SetOf(text.LetterChars + " _")

// counting returns how many labels have their place in 1 2 3, 0 1 2, A B C or r1 r2 r3.
func counting(labels [][]byte) (n int) {
	number := func(label []byte) int {
		if len(label) == 1 && text.Letters[label[0]] {
			return cells.LetterIndex(label[0]) + 1
		}
		number, err := strconv.ParseFloat(string(label[labelWords.Leading(label):]), 64)
		if err != nil {
			return -1
		}
		return int(number)
	}
	first := min(1, number(labels[0]))
	for i, label := range labels {
		// Printed grids often skip the letter I, which looks like a 1.
		skipsI := text.Letters[label[0]] && i >= cells.LetterIndex('I') && number(label) == i+2
		if first >= 0 && (number(label) == first+i || skipsI) {
			n++
		}
	}
	return n
}
