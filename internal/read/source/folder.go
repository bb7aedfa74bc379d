package source

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Files yields a file, or the files below a folder in sorted order, without
// opening them. An error of the walk comes as a File whose Parts yields it.
func Files(path string, opts Options) iter.Seq[File] {
	return func(yield func(File) bool) {
		opts.named = path
		l := lister{opts: opts, yield: yield, visited: map[string]bool{}}
		l.entry(Part{File: path})
	}
}

// A lister walks folders. Its methods report whether the caller wants more.
type lister struct {
	opts    Options
	yield   func(File) bool
	visited map[string]bool // folders, by their real path
}

// closed yields a file that is not to be opened.
func (l *lister) closed(part Part, err error) bool {
	return l.yield(newFile(part.File, -1, l.opts, func(w *walker) { w.emit(part, withoutPath(err)) }))
}

func (l *lister) entry(part Part) bool {
	if l.opts.leavesOut(part) {
		return l.closed(part, nil)
	}
	switch info, err := os.Stat(part.File); {
	case err != nil:
		return l.closed(part, err)
	case info.IsDir():
		return l.folder(part)
	case l.opts.isOutput(info) && !part.Found:
		return l.closed(part, errIsOutput)
	case l.opts.isOutput(info):
		part.PassedOver = "the output goes there"
	case part.Found && info.Mode().IsRegular() && info.Size() == 0: // whatever is written to it later
	case info.Mode().IsRegular():
		return l.yield(newFile(part.File, info.Size(), l.opts, func(w *walker) { w.file(part, true) }))
	case !part.Found:
		return l.yield(newFile(part.File, -1, l.opts, func(w *walker) { w.file(part, false) }))
	case info.Mode()&fs.ModeNamedPipe != 0: // opening it could block for ever
		part.Unread = "a pipe is read only when it is named"
	}
	return l.closed(part, nil)
}

func (l *lister) folder(part Part) bool {
	resolved, err := realPath(part.File)
	if err != nil {
		return l.closed(part, err)
	}
	if l.visited[resolved] {
		return true
	}
	l.visited[resolved] = true

	entries, err := os.ReadDir(part.File)
	if err != nil && !l.closed(part, err) {
		return false
	}
	// filepath.Join would turn "link/.." into a different folder.
	prefix := part.File
	if !os.IsPathSeparator(prefix[len(prefix)-1]) {
		prefix += string(filepath.Separator)
	}
	if part.File == "." {
		prefix = ""
	}
	// Only regular files are safe to open side by side.
	var arrays []string
	sizes := map[string]int64{}
	for _, entry := range entries {
		if name := entry.Name(); isArrayPath(name) && !l.opts.leavesOut(Part{File: prefix + name, Found: true}) {
			if info, err := os.Stat(prefix + name); err == nil && info.Mode().IsRegular() {
				arrays, sizes[name] = append(arrays, name), info.Size()
			}
		}
	}
	groups, more := pairArrays(arrays), true
	for i := 0; i < len(entries) && more; i++ {
		name := entries[i].Name()
		if group := groups[name]; group == nil {
			more = l.entry(Part{File: prefix + name, Found: true})
		} else if group[0].path == name {
			size := int64(0)
			for _, array := range group {
				size += sizes[array.path]
			}
			more = l.yield(newFile(prefix+name, size, l.opts, func(w *walker) { w.arrayFiles(prefix, group) }))
		}
	}
	return more
}

func (w *walker) arrayFiles(prefix string, group []namedArray) {
	var inputs []input
	var names []string
	for _, array := range group {
		part := Part{File: prefix + array.path, Found: true}
		f, err := openFile(part.File, true)
		if err != nil {
			part.Progress = new(meter).progress // the total is not yet settled
			w.emit(part, err)
			continue
		}
		defer func() { _ = f.Close() }()
		inputs, names = append(inputs, w.regular(part, io.NewSectionReader(f, 0, max(regularSize(f), 0)))), append(names, array.column)
	}
	w.arrays(inputs, names)
}

func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path) // the working folder may itself be a link
}

// isHidden reports whether one element of a path names a tool's own data.
// Office keeps a lock file, "~$name", beside each open workbook.
func isHidden(name string) bool {
	if name == "." || name == ".." {
		return false
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

// withoutPath drops the path from an error, since the caller prefixes it.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
