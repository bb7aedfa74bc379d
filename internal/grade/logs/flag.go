package logs

import (
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/row"
)

// A flag is a field that the user has named: by its path, its name or its number.
type flag struct{ given, path string }

// resolve returns the path that a flag stands for, once a record has had it.
func (f *flag) resolve(r *record) string {
	if f.given == "" || f.path != "" {
		return f.path
	}
	path := withinSet(f.given, r.Set)
	switch n, _ := strconv.Atoi(path); {
	case r.Find(path) != nil:
		f.path = path
	case r.Kind == row.Object && n > 0 && n <= len(r.Items):
		f.path = r.Items[n-1].Name
	default:
		f.path = pathToName(&r.Value, "", path)
	}
	return f.path
}

// withinSet returns a path from a record on, where it was given from its document on.
func withinSet(path, set string) string {
	for _, prefix := range [...]string{set + ".", strings.TrimPrefix(set, "[].") + "."} {
		if rest, ok := strings.CutPrefix(path, prefix); ok {
			return rest
		}
	}
	return path
}

// pathToName returns the path to the first field of some name, or "".
func pathToName(v *row.Value, path, name string) string {
	if strings.EqualFold(v.Name, name) && path != "" {
		return path
	}
	for i := range v.Items {
		inner := path + "[]"
		if v.Kind == row.Object {
			inner = row.JoinPath(path, v.Items[i].Name)
		} else if v.Items[i].IsScalar() {
			continue
		}
		if found := pathToName(&v.Items[i], inner, name); found != "" {
			return found
		}
	}
	return ""
}
