package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// content is a picture's pixels, which do not depend on the compressor, or any other file's bytes.
func content(t *testing.T, name string) any {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if picture, err := png.Decode(bytes.NewReader(data)); err == nil {
		return picture
	}
	return data
}

func TestTheCommittedArtIsCurrent(t *testing.T) {
	for game, autumn := range map[string]bool{"crown": true, "virtue": false} {
		fresh := t.TempDir()
		if err := write(fresh, autumn); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"tiles.png", "tiles.json"} {
			committed := filepath.Join("../..", game, "assets/atlases", name)
			if !reflect.DeepEqual(content(t, committed), content(t, filepath.Join(fresh, name))) {
				t.Errorf("%s is stale: run go generate ./examples/%s", committed, game)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("color k 000000\nshape a down 2\n......kk\nframe b | a k=k")
	f.Add("shape a down 16\nk")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse(text); err != nil && !strings.HasPrefix(err.Error(), "sheet.txt:") {
			t.Fatalf("the error names no line: %v", err)
		}
	})
}
