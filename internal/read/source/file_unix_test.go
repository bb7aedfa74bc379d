//go:build unix

package source

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestFIFOIsOpenedOnlyByName(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "fifo")
	must(t, syscall.Mkfifo(path, 0o600))
	wantParts(t, collect(openPath(root, Options{})), "", "unread: a pipe is read only when it is named\n")

	go func() { _ = os.WriteFile(path, []byte(solved), 0o600) }()
	results := collect(openPath(path, Options{}))
	wantParts(t, results, "", solved)
	if !results[0].Live || results[0].Random != nil {
		t.Errorf("part = %+v", results[0].Part)
	}
}
