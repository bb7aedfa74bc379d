package main

import "testing"

func TestPythonVersion(t *testing.T) {
	for version, want := range map[string]string{
		"v1.2.3":            "1.2.3",
		"1.20.3":            "1.20.3",
		"v1.2.3-rc.1":       "1.2.3rc1",
		"v1.2.3-beta2":      "1.2.3b2",
		"v1.2.3-4-g2cee896": "1.2.3+4.g2cee896",
		"v0.0.0-ci":         "0.0.0+ci",
		"devel":             "0+devel",
		"2cee896":           "0+2cee896",
		"0012345":           "0+12345",
	} {
		if got := pythonVersion(version); got != want {
			t.Errorf("%s: got %s, want %s", version, got, want)
		}
	}
}
