// Release builds the archives that users download, and their checksums:
//
//	go run ./tools/release --version v1.2.3
//
// The same source, version and Go toolchain give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const allTargets = "darwin/amd64,darwin/arm64,linux/amd64,linux/arm64,windows/amd64,windows/arm64"

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	version := flag.String("version", "devel", "what the program and the archives' names say")
	out := flag.String("out", "dist", "the `folder` to write to")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q", flag.Arg(0))
	}
	if err := release(*version, strings.Split(*targets, ","), *out); err != nil {
		log.Fatal(err)
	}
}

func release(version string, targets []string, out string) (err error) {
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return fmt.Errorf("version %q cannot be part of a file name", version)
	}
	scratch, err := os.MkdirTemp("", "sudoku-release-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	documents, err := sharedDocuments(version, filepath.Join(scratch, "docs"))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var checksums []byte
	for _, name := range targets {
		system, arch, _ := strings.Cut(name, "/")
		archive, err := buildArchive(target{system, arch}, version, documents, scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := publish(out, archive); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
	}
	return publish(out, file{name: "SHA256SUMS", data: checksums})
}

func publish(folder string, f file) error {
	path := filepath.Join(folder, f.name)
	if err := os.WriteFile(path, f.data, 0o666); err != nil {
		return err
	}
	_, err := fmt.Println(path)
	return err
}

// sharedDocuments returns the files that are the same in every archive.
func sharedDocuments(version, folder string) ([]file, error) {
	root, err := host.goCommand("list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	documents, err := readFiles(os.DirFS(root), "LICENSE", "README.md")
	if err != nil {
		return nil, err
	}
	if _, err := host.goCommand("run", "-tags=releasedocs", linkerFlags(version), commandPackage, folder); err != nil {
		return nil, err
	}
	names, err := fs.Glob(os.DirFS(folder), "*/*")
	if err != nil {
		return nil, err
	}
	generated, err := readFiles(os.DirFS(folder), names...)
	return append(documents, generated...), err
}

func buildArchive(t target, version string, documents []file, scratch string) (file, error) {
	programName, extension, pack := "sudoku", ".tar.gz", packTarGz
	if t.system == "windows" {
		programName, extension, pack = "sudoku.exe", ".zip", packZip
	}
	if _, err := t.goCommand("build", linkerFlags(version), "-o", filepath.Join(scratch, programName), commandPackage); err != nil {
		return file{}, err
	}
	program, err := os.ReadFile(filepath.Join(scratch, programName))
	if err != nil {
		return file{}, err
	}
	notices, err := thirdPartyNotices(t)
	if err != nil {
		return file{}, err
	}
	folder := strings.Join([]string{"sudoku", version, t.system, t.arch}, "_")
	data, err := pack(folder, append([]file{
		{name: programName, data: program, executable: true},
		{name: "THIRD_PARTY_NOTICES.txt", data: notices},
	}, documents...))
	return file{name: folder + extension, data: data}, err
}
