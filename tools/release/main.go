// Release builds the archives and the Python wheels that users download, and their checksums:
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
	localWheel := flag.String("local-wheel", "", "build only a wheel for this machine, with this platform `tag`, as pip does")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q", flag.Arg(0))
	}
	if err := release(*version, strings.Split(*targets, ","), *localWheel, *out); err != nil {
		log.Fatal(err)
	}
}

func release(version string, targets []string, localWheel, out string) (err error) {
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return fmt.Errorf("version %q cannot be part of a file name", version)
	}
	scratch, err := os.MkdirTemp("", "sudoku-release-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	folder, err := host.goCommand("list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	root := os.DirFS(folder)
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	if localWheel != "" {
		return publishLocalWheel(root, version, localWheel, scratch, out)
	}
	documents, err := sharedDocuments(root, version, filepath.Join(scratch, "docs"))
	if err != nil {
		return err
	}
	var checksums []byte
	for _, name := range targets {
		system, arch, _ := strings.Cut(name, "/")
		downloads, err := buildDownloads(target{system, arch}, root, version, documents, scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, download := range downloads {
			if err := publish(out, download); err != nil {
				return err
			}
			checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(download.data), download.name)
		}
	}
	return publish(out, file{name: "SHA256SUMS", data: checksums})
}

// publishLocalWheel leaves out the notices, since the wheel is not handed on and some packages of Go lack its licence.
func publishLocalWheel(root fs.FS, version, platform, scratch, out string) error {
	program, err := buildProgram(host, version, scratch)
	if err != nil {
		return err
	}
	wheel, err := buildWheel(root, version, platform, program)
	if err != nil {
		return err
	}
	return publish(out, wheel)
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
func sharedDocuments(root fs.FS, version, folder string) ([]file, error) {
	documents, err := readFiles(root, "LICENSE", "README.md")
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

func buildProgram(t target, version, scratch string) (file, error) {
	name := "sudoku"
	if t.system == "windows" {
		name += ".exe"
	}
	if _, err := t.goCommand("build", linkerFlags(version), "-o", filepath.Join(scratch, name), commandPackage); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(filepath.Join(scratch, name))
	return file{name: name, data: data, executable: true}, err
}

// buildDownloads returns a target's archive, and its wheel if it has a platform tag.
func buildDownloads(t target, root fs.FS, version string, documents []file, scratch string) ([]file, error) {
	program, err := buildProgram(t, version, scratch)
	if err != nil {
		return nil, err
	}
	notices := file{name: "THIRD_PARTY_NOTICES.txt"}
	if notices.data, err = thirdPartyNotices(t); err != nil {
		return nil, err
	}
	extension, pack := ".tar.gz", packTarGz
	if t.system == "windows" {
		extension, pack = ".zip", packZip
	}
	folder := strings.Join([]string{"sudoku", version, t.system, t.arch}, "_")
	archive := file{name: folder + extension}
	if archive.data, err = pack(folder, append([]file{program, notices}, documents...)); err != nil || platformTags[t] == "" {
		return []file{archive}, err
	}
	wheel, err := buildWheel(root, version, platformTags[t], program, notices)
	return []file{archive, wheel}, err
}
