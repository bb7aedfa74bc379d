package main

import (
	"embed"
	"os"
)

//go:embed *.py
var scripts embed.FS

// script writes one of the Python files out and returns its path.
func (l *lab) script(name string) string {
	l.step(func() error {
		source, err := scripts.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(l.path(name), source, 0o666)
	})
	return l.path(name)
}
