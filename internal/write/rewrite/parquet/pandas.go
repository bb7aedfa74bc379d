package parquet

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/format"
)

// An object is one of JSON, with its numbers as they are written.
type object = map[string]any

// parseObject returns nil for anything else. Python's NaN and Infinity become null.
func parseObject(text string) (o object) {
	text = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`).ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return "null"
	})
	decoder := json.NewDecoder(strings.NewReader(text))
	if decoder.UseNumber(); decoder.Decode(&o) != nil {
		return nil
	}
	return o
}

func objectsIn(list any) (objects []object) {
	items, _ := list.([]any)
	for _, item := range items {
		if o, ok := item.(object); ok {
			objects = append(objects, o)
		}
	}
	return objects
}

func isCategorical(column object) bool { return column["pandas_type"] == "categorical" }

// A rangeIndex is labels of rows that pandas keeps only in the metadata.
type rangeIndex struct {
	Kind              string
	Name              any
	Start, Stop, Step int64

	column string // that would hold them
}

// rangeIndex returns nil if the file has none, or one that does not fit its rows.
func (in *input) rangeIndex() *rangeIndex {
	var ranges []rangeIndex
	if written, _ := json.Marshal(in.pandas["index_columns"]); json.Unmarshal(written, &ranges) != nil || len(ranges) != 1 {
		return nil
	}
	r := &ranges[0]
	if r.Kind != "range" || r.Step == 0 || (r.Stop-r.Start+r.Step-max(-1, min(r.Step, 1)))/r.Step != in.Rows {
		return nil
	}
	isTaken := func(e format.SchemaElement) bool { return e.Name == r.column }
	r.column, _ = r.Name.(string)
	for level := 0; r.column == "" || slices.ContainsFunc(in.Schema[1:], isTaken); level++ {
		r.column = fmt.Sprintf("__index_level_%d__", level)
	}
	return r
}

func (r *rangeIndex) element() format.SchemaElement { return optional(r.column, format.Int64) }

// amendPandas makes the index and the counts of categories those of the rows written.
func (c *Copier) amendPandas() {
	frame := c.first.pandas
	for _, column := range objectsIn(frame["columns"]) {
		name, _ := column["field_name"].(string)
		details, _ := column["metadata"].(object)
		switch d := c.categories[name]; {
		case !isCategorical(column) || details == nil:
		case d != nil:
			details["num_categories"] = d.size
		default: // the row groups have no one list of categories
			column["pandas_type"], column["numpy_type"], column["metadata"] = "object", "object", nil
		}
	}
	if index := c.first.index; index != nil {
		columns, _ := frame["columns"].([]any)
		frame["index_columns"] = []string{index.column}
		frame["columns"] = append(columns, object{"name": index.Name, "field_name": index.column, "pandas_type": "int64", "numpy_type": "int64", "metadata": nil})
	}
	for _, index := range objectsIn(frame["index_columns"]) {
		index["name"], index["start"], index["stop"], index["step"] = nil, 0, c.rows(), 1
	}
}
