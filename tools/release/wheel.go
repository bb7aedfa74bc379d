package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// platformTags are those of each target's wheel. The program needs no C library, so
// one wheel serves any Linux. macOS 12 is the oldest that Go 1.26 runs on.
var platformTags = map[target]string{
	{"darwin", "amd64"}:  "macosx_12_0_x86_64",
	{"darwin", "arm64"}:  "macosx_12_0_arm64",
	{"linux", "amd64"}:   "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
	{"linux", "arm64"}:   "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
	{"windows", "amd64"}: "win_amd64",
	{"windows", "arm64"}: "win_arm64",
}

var (
	numberedVersion = regexp.MustCompile(`^(?:v(\d+(?:\.\d+)*)(?:-(a|b|rc)(?:lpha|eta)?\.?(\d+))?)?(.*)`)
	versionWord     = regexp.MustCompile(`[a-z0-9]+`)
	leadingZeros    = regexp.MustCompile(`\b0+(\d+)\b`)
)

// pythonVersion returns a version in Python's normal form. What that has no place
// for becomes its local part.
func pythonVersion(version string) string {
	if version[0] >= '0' && version[0] <= '9' && strings.Contains(version, ".") {
		version = "v" + version
	}
	parts := numberedVersion.FindStringSubmatch(strings.ToLower(version))
	public := parts[1] + parts[2] + parts[3]
	if public == "" {
		public = "0"
	}
	if words := versionWord.FindAllString(parts[4], -1); words != nil {
		public += "+" + strings.Join(words, ".")
	}
	return leadingZeros.ReplaceAllString(public, "$1")
}

// buildWheel packs the Python package of a checkout with a program, and with licences beside our own.
func buildWheel(root fs.FS, version, platforms string, program file, licences ...file) (file, error) {
	const module = "sudoku_check"
	version = pythonVersion(version)
	stem := module + "-" + version
	names, err := fs.Glob(root, "python/"+module+"/*.py")
	if err != nil {
		return file{}, err
	}
	files, err := readFiles(root, append(names, "python/"+module+"/py.typed")...)
	if err != nil {
		return file{}, err
	}
	for i := range files {
		files[i].name = strings.TrimPrefix(files[i].name, "python/")
	}
	program.name = stem + ".data/scripts/" + program.name
	files = append(files, program)

	own, err := readFiles(root, "LICENSE")
	if err != nil {
		return file{}, err
	}
	licences = slices.Concat(own, licences)
	metadata, err := wheelMetadata(root, version, licences)
	if err != nil {
		return file{}, err
	}
	wheel := []byte("Wheel-Version: 1.0\nGenerator: sudoku-release\nRoot-Is-Purelib: false\n")
	for platform := range strings.SplitSeq(platforms, ".") {
		wheel = fmt.Appendf(wheel, "Tag: py3-none-%s\n", platform)
	}
	info := stem + ".dist-info/"
	for _, licence := range licences {
		files = append(files, file{name: info + "licenses/" + licence.name, data: licence.data})
	}
	files = append(files, file{name: info + "METADATA", data: metadata}, file{name: info + "WHEEL", data: wheel})

	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	data, err := packZip("", append(files, file{name: info + "RECORD", data: append(record, info+"RECORD,,\n"...)}))
	return file{name: stem + "-py3-none-" + platforms + ".whl", data: data}, err
}

// wheelMetadata returns what pyproject.toml says of the project, as a wheel says it.
func wheelMetadata(root fs.FS, version string, licences []file) ([]byte, error) {
	var settings struct {
		Project struct {
			Name, Description, Readme, License string
			RequiresPython                     string `toml:"requires-python"`
			Dependencies                       []string
		}
	}
	text, err := fs.ReadFile(root, "pyproject.toml")
	if err == nil {
		err = toml.Unmarshal(text, &settings)
	}
	if err != nil {
		return nil, err
	}
	p := settings.Project
	metadata := fmt.Appendf(nil, "Metadata-Version: 2.4\nName: %s\nVersion: %s\nSummary: %s\nLicense-Expression: %s\nRequires-Python: %s\n",
		p.Name, version, p.Description, p.License, p.RequiresPython)
	for _, licence := range licences {
		metadata = fmt.Appendf(metadata, "License-File: %s\n", licence.name)
	}
	for _, dependency := range p.Dependencies {
		metadata = fmt.Appendf(metadata, "Requires-Dist: %s\n", dependency)
	}
	readme, err := fs.ReadFile(root, p.Readme)
	return fmt.Appendf(metadata, "Description-Content-Type: text/markdown\n\n%s", readme), err
}
