package row

import (
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/text"
)

// Find returns the values that a path leads to. A path is names joined by dots,
// each with any number of [] for all the items of a list, or of [n] for one item,
// counted from 0, or from -1 at the end. Names match in any case.
func (v *Value) Find(path string) []*Value { return v.find(nil, path) }

func (v *Value) find(found []*Value, path string) []*Value {
	if path = strings.TrimPrefix(path, "."); path == "" {
		return append(found, v)
	}
	if path[0] == '[' && v.Kind == List {
		index, rest, _ := strings.Cut(path[1:], "]")
		n, err := strconv.Atoi(index)
		for i := range v.Items {
			if index == "" || err == nil && (i == n || i == len(v.Items)+n) {
				found = v.Items[i].find(found, rest)
			}
		}
		return found
	}
	// A name may itself hold dots and brackets, as a column's does.
	for i := range v.Items {
		if name := v.Items[i].Name; len(name) == len(path) && strings.EqualFold(name, path) || IsWithin(path, name) {
			if more := v.Items[i].find(found, path[len(name):]); len(more) > len(found) {
				return more
			}
		}
	}
	return found
}

// mostPaths is how many paths a message lists.
const mostPaths = 40

// Paths lists the paths to the fields of a row, for a message.
func (v *Value) Paths() string {
	var paths []string
	seen := map[string]bool{}
	var walk func(v *Value, path string)
	walk = func(v *Value, path string) {
		if len(paths) > mostPaths {
			return
		}
		switch {
		case v.Kind == Object:
			for i := range v.Items {
				name := v.Items[i].Name
				if name == "" {
					name = strconv.Itoa(i + 1)
				}
				walk(&v.Items[i], JoinPath(path, name))
			}
		case v.Kind == List && len(v.Items) > 0 && v.Items[0].Kind == Object:
			for i := range v.Items[:min(len(v.Items), mostPaths)] {
				walk(&v.Items[i], path+"[]")
			}
		case !seen[path]:
			seen[path], paths = true, append(paths, path)
		}
	}
	if walk(v, ""); len(paths) > mostPaths {
		paths[mostPaths] = "..."
	}
	return strings.Join(paths, ", ")
}

// JoinPath returns the path to a member.
func JoinPath(outer, name string) string {
	if outer == "" {
		return name
	}
	return outer + "." + name
}

// LastName returns what follows the last dot of a path, or all of it.
func LastName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// IsWithin reports whether a path leads on from another.
func IsWithin(path, outer string) bool {
	n := len(outer)
	return n > 0 && n < len(path) && strings.EqualFold(path[:n], outer) && (path[n] == '.' || path[n] == '[')
}

var shellSafe = text.SetOf(text.LetterChars + text.DigitChars + "._-")

// ShellWord returns a path as one can copy it to a command line.
func ShellWord(path string) string {
	if shellSafe.HoldsAll([]byte(path)) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
