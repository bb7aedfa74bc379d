package tester

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A File is one that the user named, or that was found in a named folder.
type File struct {
	Path  string
	Found bool
	err   error
}

// Files returns the files that a path stands for, in sorted order, and how many
// in a folder are in no language that can be run.
func Files(path string) (files []File, passedOver int) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []File{{Path: path, err: err}}, 0
	}
	// The separator makes the walk enter a named link to a folder.
	root := path + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error { // errors go into the list
		switch {
		case err != nil:
			files = append(files, File{file, true, err})
		case file == root:
		case entry.IsDir() && holdsNoSolutions(file):
			return fs.SkipDir
		case entry.IsDir() || entry.Name()[0] == '.':
		case languageOf(file) == nil || strings.HasSuffix(file, "_test.go"):
			passedOver++
		case entry.Type()&fs.ModeSymlink != 0:
			files = append(files, File{file, true, errors.New("it is a link, which may lead out of the folder; name it to run it")})
		default:
			files = append(files, File{file, true, nil})
		}
		return nil
	})
	if files == nil {
		files = []File{{path, true, errors.New("it holds no Python, JavaScript or Go file")}}
	}
	return files, passedOver
}

// holdsNoSolutions reports whether a folder is hidden, or one of installed packages.
func holdsNoSolutions(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "pyvenv.cfg"))
	name := filepath.Base(folder)
	return err == nil || name[0] == '.' || name == "node_modules"
}

// check says why the file is not to be run.
func (f File) check(opts Options) error {
	err := f.err
	var source []byte
	if err == nil {
		if info, statErr := os.Stat(f.Path); statErr == nil && !info.Mode().IsRegular() {
			return errors.New("it is not a plain file")
		} else if languageOf(f.Path) == nil {
			return errors.New("it is not a .py, .js, .mjs, .cjs or .go file; for another language, use sudoku test -- COMMAND")
		}
		source, err = os.ReadFile(f.Path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	// Some other script in the folder could do anything.
	isMentioned := func(name string) bool { return strings.Contains(string(source), lastPart(name)) }
	if err == nil && f.Found && !slices.ContainsFunc(opts.functions(), isMentioned) {
		return errNoFunction
	}
	return err
}

// lastPart returns a method's name without that of its class.
func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
