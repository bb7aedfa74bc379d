package source

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// AddExclude leaves out the files, members and sheets that match a pattern, and all
// that is in the folders that do. It may match from any element of a path on.
func (o *Options) AddExclude(pattern string) error {
	pattern = strings.TrimPrefix(path.Clean(filepath.ToSlash(pattern)), "/")
	if !doublestar.ValidatePattern(pattern) || pattern == "." {
		return errors.New("want a pattern such as '*.md' or 'docs/**'")
	}
	o.exclude = append(o.exclude, "**/"+pattern+"/**")
	return nil
}

// leavesOut reports whether a part that the user did not name is not to be opened.
func (o *Options) leavesOut(p Part) bool { return o.whyLeftOut(p) != "" }

func (o *Options) whyLeftOut(p Part) string {
	if !p.Found {
		return ""
	}
	if hasHiddenElement(p.Member) || p.Member == "" && p.Sheet == "" && isHidden(filepath.Base(p.File)) {
		return "it is hidden"
	}
	excluded := slices.ContainsFunc(o.exclude, func(pattern string) bool {
		file := p.File
		if doublestar.MatchUnvalidated(pattern, filepath.ToSlash(o.named)) { // which is wanted, wherever it lies
			file = strings.TrimPrefix(file, o.named)
		}
		return doublestar.MatchUnvalidated(pattern, strings.TrimPrefix(path.Join(filepath.ToSlash(file), p.Member, p.Sheet), "/"))
	})
	if excluded {
		return "it is excluded"
	}
	return ""
}
