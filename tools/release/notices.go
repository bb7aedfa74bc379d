package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_]\w+)*(\.(txt|md))?$`)

// thirdPartyNotices returns the licences of Go and of each package linked in for the target.
func thirdPartyNotices(t target) ([]byte, error) {
	const eachPackage = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}\t{{$.ImportPath}}{{end}}{{end}}"
	packages, err := t.goCommand("list", "-deps", "-f", eachPackage, commandPackage)
	if err != nil {
		return nil, err
	}
	goRoot, err := t.goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	if err := addLicences(texts, "Go", os.DirFS(goRoot), "."); err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(packages, "\n") {
		fields := strings.Split(line, "\t")
		if len(fields) != 4 {
			continue
		}
		module, version, folder, pkg := fields[0], fields[1], fields[2], fields[3]
		if err := addLicences(texts, module+" "+version, os.DirFS(folder), path.Clean("."+strings.TrimPrefix(pkg, module))); err != nil {
			return nil, err
		}
	}
	notices := []byte("This program contains the software below, under the terms that follow each name.\n")
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		notices = fmt.Appendf(notices, "\n%s\n%s\n\n%s", title, strings.Repeat("=", len(title)), texts[title])
	}
	return notices, nil
}

// addLicences looks from a package's folder up to its module's, since borrowed code keeps a licence of its own.
func addLicences(texts map[string][]byte, moduleName string, module fs.FS, pkg string) error {
	found := false
	for folder := pkg; ; folder = path.Dir(folder) {
		entries, err := fs.ReadDir(module, folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
				continue
			}
			name := path.Join(folder, entry.Name())
			if texts[moduleName+": "+name], err = fs.ReadFile(module, name); err != nil {
				return err
			}
			found = true
		}
		if folder == "." {
			break
		}
	}
	if !found {
		return fmt.Errorf("%s has no licence file", moduleName)
	}
	return nil
}
