package pipeline

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
)

// A table is text in named columns, which the tests write in every way there is.
type table struct {
	names []string
	rows  [][]string
}

func (t table) shuffled(rng *rand.Rand) table {
	order, mixed := rng.Perm(len(t.names)), table{}
	pick := func(fields []string) (picked []string) {
		for _, i := range order {
			picked = append(picked, fields[i])
		}
		return picked
	}
	for _, row := range t.rows {
		mixed.rows = append(mixed.rows, pick(row))
	}
	mixed.names = pick(t.names)
	return mixed
}

func quoted(text string) string {
	written, _ := json.Marshal(text)
	return string(written)
}

// joined writes each row as its fields between an opening and an end.
func (t table) joined(open, between, end, betweenRows string, field func(name, value string) string) string {
	rows := make([]string, len(t.rows))
	for i, row := range t.rows {
		fields := make([]string, len(row))
		for j, value := range row {
			fields[j] = field(t.names[j], value)
		}
		rows[i] = open + strings.Join(fields, between) + end
	}
	return strings.Join(rows, betweenRows)
}

func (t table) delimited(separator rune) string {
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = separator
	_ = w.WriteAll(append([][]string{t.names}, t.rows...))
	return text.String()
}

func (t table) columns(open, end string, item func(row int, value string) string) string {
	columns := make([]string, len(t.names))
	for j, name := range t.names {
		items := make([]string, len(t.rows))
		for i, row := range t.rows {
			items[i] = item(i, row[j])
		}
		columns[j] = quoted(name) + ":" + open + strings.Join(items, ",") + end
	}
	return "{" + strings.Join(columns, ",") + "}"
}

func (t table) parquet() string {
	group := parquet.Group{}
	for _, name := range t.names {
		group[name] = parquet.String()
	}
	var file bytes.Buffer
	w := parquet.NewWriter(&file, parquet.NewSchema("table", group), parquet.PageBufferSize(2000))
	for _, row := range t.rows {
		fields := map[string]any{}
		for j, value := range row {
			fields[t.names[j]] = value
		}
		_ = w.Write(fields)
	}
	_ = w.Close()
	return file.String()
}

func (t table) workbook() string {
	const main, relations = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`, "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	all := table{t.names, append([][]string{t.names}, t.rows...)}
	cells := all.joined("<row>", "", "</row>", "", func(_, value string) string {
		return `<c t="inlineStr"><is><t>` + html.EscapeString(value) + "</t></is></c>"
	})
	return zipped("[Content_Types].xml", "<Types/>",
		"xl/workbook.xml", `<workbook `+main+` xmlns:r="`+relations+`"><sheets><sheet name="S" sheetId="1" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Type="`+relations+`/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/worksheets/sheet1.xml", `<worksheet `+main+`><sheetData>`+cells+"</sheetData></worksheet>")
}

func member(name, value string) string { return quoted(name) + ": " + quoted(value) }

func tableWriters() map[string]func(table) string {
	return map[string]func(table) string{
		"csv":        func(t table) string { return t.delimited(',') },
		"tsv":        func(t table) string { return t.delimited('\t') },
		"semicolons": func(t table) string { return strings.ReplaceAll(t.delimited(';'), "\n", "\r\n") },
		"json lines": func(t table) string { return t.joined("{", ", ", "}\n", "", member) },
		"json list":  func(t table) string { return "[" + t.joined("{", ",", "}", ",", member) + "]" },
		"json pack": func(t table) string {
			return "{\n \"version\": 2,\n \"levels\": [\n" + t.joined("  {\n   ", ",\n   ", "\n  }", ",\n", member) + "\n ]\n}\n"
		},
		"json columns": func(t table) string { return t.columns("[", "]", func(_ int, v string) string { return quoted(v) }) },
		"pandas": func(t table) string {
			return t.columns("{", "}", func(i int, v string) string { return member(strconv.Itoa(i), v) })
		},
		"yaml": func(t table) string {
			return "levels:\n" + t.joined("  - ", "\n    ", "\n", "", func(name, v string) string { return name + ": " + quoted(v) })
		},
		"toml": func(t table) string {
			return t.joined("[[level]]\n", "\n", "\n", "\n", func(name, v string) string { return name + " = " + quoted(v) })
		},
		"xml elements": func(t table) string {
			return "<?xml version=\"1.0\"?>\n<book>\n" + t.joined("<entry>", "", "</entry>\n", "", func(name, v string) string {
				return "<" + name + ">" + html.EscapeString(v) + "</" + name + ">"
			}) + "</book>\n"
		},
		"xml attributes": func(t table) string {
			return "<book>\n" + t.joined("<entry ", " ", "/>\n", "", func(name, v string) string { return name + `="` + html.EscapeString(v) + `"` }) + "</book>\n"
		},
		"parquet":  table.parquet,
		"workbook": table.workbook,
	}
}

func zipped(namesAndTexts ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		w, _ := archive.Create(pair[0])
		_, _ = fmt.Fprint(w, pair[1])
	}
	_ = archive.Close()
	return file.String()
}

func containers() map[string]func(string) string {
	return map[string]func(string) string{
		"plain": func(text string) string { return text },
		"zip":   func(text string) string { return zipped("data", text) },
		"gzip": func(text string) string {
			var file bytes.Buffer
			w := gzip.NewWriter(&file)
			_, _ = fmt.Fprint(w, text)
			_ = w.Close()
			return file.String()
		},
		"zstd": func(text string) string {
			w, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<16))
			return string(w.EncodeAll([]byte(text), nil))
		},
		"tar": func(text string) string {
			var file bytes.Buffer
			w := tar.NewWriter(&file)
			_ = w.WriteHeader(&tar.Header{Name: "data", Size: int64(len(text))})
			_, _ = fmt.Fprint(w, text)
			_ = w.Close()
			return file.String()
		},
	}
}
