package textart

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

var testColors = Palette{'k': 0x000000, 'w': 0xffffff, 'o': 0xff8000}

func TestBadArtIsNamed(t *testing.T) {
	for block, want := range map[string]string{"run\nkk": "a rate", "run 1\nkk\nk": "row 2: frame 1 is 1 wide", "run 1\nk?": "'?' is not in the palette"} {
		_, err := parseClip(block, testColors)
		enginetest.Contains(t, err, want)
	}
}

func FuzzParseClip(f *testing.F) {
	f.Add("run 8\nk. .k\nwo ow")
	f.Add("run 8\n" + strings.Repeat("k", 100))
	f.Fuzz(func(t *testing.T, block string) {
		if s, err := parseClip(block, testColors); err == nil && len(s.frames) == 0 {
			t.Error("a clip with no frames was accepted")
		}
	})
}
