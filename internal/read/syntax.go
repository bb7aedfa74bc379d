package read

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/format/code"
	"example.com/sudoku/internal/read/format/grid"
	"example.com/sudoku/internal/read/format/json"
	"example.com/sudoku/internal/read/format/line"
	"example.com/sudoku/internal/read/format/table"
	"example.com/sudoku/internal/read/format/toml"
	"example.com/sudoku/internal/read/format/xml"
	"example.com/sudoku/internal/read/format/yaml"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// Formats lists the names that Options.Format may have.
func Formats() []string {
	return []string{format.Line, format.Grid, format.Table, format.JSON, format.XML, format.YAML, format.TOML}
}

// A syntax sets a stream up to read its input.
type syntax func(*format.Stream)

// documents are the syntaxes that take a whole input. To add one, add its folder and a line here.
var documents = []struct {
	name, extensions string
	starts           func(*head) bool
	read             syntax
}{
	{format.XML, "", startsXML, xml.Read},
	{format.TOML, ".toml", startsTOML, toml.Read},
	{format.YAML, ".yaml .yml", startsYAML, yaml.Read},
}

// looseText reads shapes that may mix. Each line is offered to them in this order.
func looseText(isNamedJSON bool) syntax {
	return func(s *format.Stream) {
		for _, f := range []struct {
			name string
			format.Format
		}{
			{format.JSON, json.New(s, isNamedJSON)},
			{format.Table, table.New(s)},
			{format.JSON, code.New(s)},
			{format.Line, line.New(s)},
			{format.Grid, grid.New(s)},
			{s.Only, line.NewShort(s)},
		} {
			if s.Only == "" || s.Only == f.name {
				s.Formats = append(s.Formats, f.Format)
				if learner, ok := f.Format.(format.Learner); ok {
					s.Learners = append(s.Learners, learner)
				}
			}
		}
	}
}

// chooseSyntax decides, once, how an input is read: by its first lines, or by its
// name where that settles what they may leave open.
func chooseSyntax(s *format.Stream, name string) (_ syntax, isDocument bool) {
	for _, packing := range []string{".gz", ".zst", ".bz2"} {
		name = strings.TrimSuffix(name, packing)
	}
	extension, h := strings.ToLower(path.Ext(name)), &head{Stream: s}
	h.isNamedXML = extension == ".xml"
	dialect, isCode := code.ByName(name)
	for _, d := range documents {
		isNamed := extension != "" && names.Among(d.extensions, extension)
		if s.Only == d.name || s.Only == "" && !isCode && (isNamed || d.starts(h)) {
			return d.read, true
		}
	}
	if !isCode {
		dialect, isCode = code.ByStart(h.line(0))
	}
	if isCode && (s.Only == "" || s.Only == format.JSON) {
		return func(s *format.Stream) { code.Program(s, dialect) }, false
	}
	return looseText(extension == ".json" || extension == ".ipuz"), false
}

// headLines is how many lines may have to be seen to tell a syntax.
const headLines = 64

// A head is the first lines of an input, without empty ones and comments.
type head struct {
	*format.Stream
	lines     [][]byte
	seen      int
	inComment bool

	isNamedXML bool
}

// line returns the nth, or nil.
func (h *head) line(n int) []byte {
	for len(h.lines) <= n && h.seen < 4*headLines {
		l := h.In.Head()
		if h.seen > 0 && l != nil {
			l = h.In.Line(h.seen)
		}
		if l == nil || l.Partial && h.seen > 0 {
			break
		}
		h.seen++
		trimmed := l.Trimmed()
		isComment := h.inComment || bytes.HasPrefix(trimmed, []byte("/*"))
		if h.inComment = isComment && !bytes.Contains(trimmed, []byte("*/")); isComment || len(trimmed) == 0 {
			continue
		}
		if !format.IsComment(trimmed) && !bytes.HasPrefix(trimmed, []byte("-- ")) || bytes.HasPrefix(trimmed, []byte("#include")) {
			h.lines = append(h.lines, bytes.TrimRight(l.Text, " \t"))
		}
	}
	if n < len(h.lines) {
		return h.lines[n]
	}
	return nil
}

var patterns = sync.OnceValue(func() (p struct{ tag, tomlTable, tomlKey, yamlKey *regexp.Regexp }) {
	p.tag = regexp.MustCompile(`^\s*<([A-Za-z][\w.:-]*)[^<>]*?(/?)>\s*(<?|$)`)
	p.tomlTable = regexp.MustCompile(`^\[\[?[A-Za-z_][\w. "'-]*\]\]?\s*(#.*)?$`)
	p.tomlKey = regexp.MustCompile(`^\s*[\w."'-]+\s*=\s*(["'\[{]|true|false|[-+]?\d[\d._:TZ-]{0,32}\s*(#|$))`)
	p.yamlKey = regexp.MustCompile(`^( *)((?:- +)*)(?:([\pL_"'\x7f][^:#,{]*|\d+):(?: +(.*))?$)?`)
	return p
})

// htmlTags start no document: what they hold is loose text.
const htmlTags = "html head body main article section div span p pre code center blockquote details summary figure " +
	"form table thead tbody tr td th ul ol li a b i em strong font h1 h2 h3 h4 textarea script style img br hr " +
	"input meta link picture template"

// startsXML takes a declaration, or an element that is empty or starts with another.
func startsXML(h *head) bool {
	n := 0
	for isComment := false; ; n++ {
		first := bytes.TrimSpace(h.line(n))
		if isComment = isComment || bytes.HasPrefix(first, []byte("<!--")); !isComment || h.line(n) == nil {
			break
		}
		isComment = !bytes.HasSuffix(first, []byte("-->"))
	}
	first := bytes.TrimSpace(h.line(n))
	if !bytes.HasPrefix(first, []byte("<")) {
		return false
	}
	tag := patterns().tag.FindSubmatch(first)
	switch {
	case h.isNamedXML, bytes.HasPrefix(first, []byte("<?xml")), bytes.HasPrefix(first, []byte("<opensudoku")):
		return true
	case tag == nil || names.Among(htmlTags, strings.ToLower(string(tag[1]))):
		return false
	case len(tag[0]) == len(first) && len(tag[2]) == 0:
		return bytes.HasPrefix(bytes.TrimSpace(h.line(n+1)), []byte("<"))
	}
	return len(tag[2])+len(tag[3]) > 0
}

// startsTOML takes an array of tables, and other tables and keys if all of the text
// parses. An INI file or a program does not.
func startsTOML(h *head) bool {
	first := h.line(0)
	if len(first) == 0 || first[0] != '[' && bytes.IndexByte(first[:min(len(first), text.HeadSize/256)], '=') < 0 {
		return false
	}
	isTable := patterns().tomlTable.Match(first)
	if isTable && first[1] == '[' {
		return true
	}
	if !patterns().tomlKey.Match(first) && (!isTable || !patterns().tomlKey.Match(h.line(1)) && !patterns().tomlTable.Match(h.line(1))) {
		return false
	}
	for n := range headLines {
		if line := h.line(n); bytes.HasPrefix(line, []byte("[[")) && patterns().tomlTable.Match(line) {
			return true
		}
	}
	all := h.In.Fill(text.MaxRecord / 16)
	if len(all) >= text.MaxRecord/16 || !h.In.Complete() {
		return false
	}
	document, err := toml.Parse(bytes.ToValidUTF8(bytes.TrimPrefix(all, []byte("\ufeff")), []byte("~")))
	isOneLiteral := len(document.Items) == 1 && document.Items[0].Kind == row.List
	return err == nil && !isOneLiteral
}

// startsYAML takes lines that nest as only YAML does, or a few keys in small letters.
// Labelled lines and a list of boards read as well, or better, as loose text.
func startsYAML(h *head) bool {
	first := h.line(0)
	if !bytes.HasPrefix(first, []byte("-")) && !bytes.HasPrefix(first, []byte("%YAML")) &&
		!bytes.Contains(first, []byte(": ")) && !bytes.HasSuffix(first, []byte(":")) {
		return false
	}
	var keys []string
	nests, isPlain := false, true
	for n, opens := 0, false; n < headLines && h.line(n) != nil; n++ {
		line := h.line(n)
		parts := patterns().yamlKey.FindSubmatch(line)
		indent, dashes, key, value := len(parts[1]), len(parts[2]), parts[3], parts[4]
		item, isSmall := line[indent+dashes:], len(key) > 0 && (key[0] >= 'a' || key[0] < '0') && !bytes.Contains(key, []byte(" "))
		switch {
		case string(line) == "---", string(line) == "...", bytes.HasPrefix(line, []byte("--- ")), line[0] == '%':
			keys, nests = nil, nests || len(keys) > 1 && isPlain && h.line(n+1) != nil && bytes.Contains(h.line(n+1), []byte(": "))
		case string(item) == "-":
		case indent == 0 && dashes == 0 && key == nil && line[0] != ']':
			return false
		case n == 0 && indent > 0:
			return false
		case indent == 0 && dashes == 0:
			if slices.Contains(keys, string(key)) && !nests {
				return false
			}
			keys, isPlain = append(keys, string(key)), isPlain && isSmall
			nests = nests || isSmall && len(value) > 0 && bytes.ContainsAny(value[:1], "|>[{")
		case key != nil:
			nests = nests || indent > 0 && (opens || isSmall) && !bytes.HasPrefix(bytes.ToLower(key), []byte("row")) || dashes > 0 && isSmall
		case dashes > 0:
			nests = nests || dashes > 2 || opens && isPlain || len(item) > 0 && bytes.ContainsAny(item[:1], `[{"'|`)
		}
		opens = key != nil && (len(value) == 0 || dashes > 0)
	}
	return nests || isPlain && len(keys) > 1 && h.line(headLines) == nil
}
