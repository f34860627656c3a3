package hud_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"golang.org/x/image/font/gofont/goregular"
)

// cell is the width of every character of the built-in font.
const cell = 6

func startWithFont(t testing.TB) *enginetest.Game {
	return enginetest.Start(t, enginetest.Assets(map[string]string{"go.ttf": string(goregular.TTF)}))
}

// wantSameLook fails unless two texts measure and draw alike.
func wantSameLook(t *testing.T, g *enginetest.Game, a, b hud.Text) {
	t.Helper()
	draw := func(text hud.Text) []byte {
		text.Anchor = render.Top // centred, so that each line's width shows
		e := g.Spawn(text)
		defer g.Destroy(e)
		g.Frames(1)
		return bytes.Clone(render.From(g.Host).Screenshot().Pix)
	}
	sizeA, _ := hud.From(g.Host).Measure(a)
	sizeB, _ := hud.From(g.Host).Measure(b)
	if sizeA != sizeB || !bytes.Equal(draw(a), draw(b)) {
		t.Errorf("%+q, of size %v, does not look like %+q, of size %v", a.Text, sizeA, b.Text, sizeB)
	}
}

func TestInvisibleCharactersDrawNothing(t *testing.T) {
	t.Parallel()
	g := startWithFont(t)
	for text, want := range map[string]string{
		"a\u200bb":                         "ab", // a zero-width space
		"♥\ufe0f♥\ufe0e\U000e0100":         "♥♥", // variation selectors
		"\ufeffa\u200c\u200d\u2060b":       "ab", // a byte order mark, and joiners
		"a\u00ad\u034f\u3164b":             "ab", // a soft hyphen, and fillers
		"\u200e\u202a\u2066ab\u2069\u202c": "ab", // marks of direction
		"cafe\u0301":                       "café",
		"a\u2028b\u2029c":                  "a\nb\nc",
	} {
		wantSameLook(t, g, hud.Text{Text: text}, hud.Text{Text: want})
		wantSameLook(t, g, hud.Text{Text: text, Font: "go.ttf", Size: 20}, hud.Text{Text: want, Font: "go.ttf", Size: 20})
	}
	wantSameLook(t, g, hud.Text{Text: "a\u3000b\u202fc\u2009d"}, hud.Text{Text: "a b c d"})
}

func TestWhereLinesBreak(t *testing.T) {
	t.Parallel()
	g := startWithFont(t)
	for _, c := range []struct {
		text    string
		columns float64
		want    string
	}{
		{"A あいうえおかきく", 5, "A あいう\nえおかきく"},
		{"あいうHello", 6, "あいう\nHello"},
		{"A ｱｲｳｴｵ", 5, "A ｱｲｳ\nｴｵ"},
		{"あいう。え", 3, "あい\nう。え"},     // no line starts with a full stop
		{"あい「う」", 3, "あい\n「う」"},     // or ends with an opening bracket
		{"あいう\u3000え", 3, "あいう\nえ"}, // an ideographic space
		{"가나 다라마", 5, "가나\n다라마"},    // Korean has spaces between its words
		{"a well-known", 10, "a\nwell-known"},
		{"a b\u00a0cd", 4, "a\nb cd"},
		{"abc\u200bdef", 4, "abc\ndef"},
		{"abq\u0323c", 3, "ab\nq\u0323c"}, // a mark stays with its letter
		{"ab      ", 5, "ab"},
		{"ab \u200b     \ncd", 5, "ab\ncd"},
		{"ab ", 5, "ab "},
		{"ab\t\t", 5, "ab"},
		{"a\tbcde", 7, "a\nbcde"},
		{"\ufeffab", 0.5, "a\nb"}, // what takes no room gets no line of its own
		{"       ab", 5, "\nab"},
		{"  abcd", 5, "  abc\nd"},
	} {
		wantSameLook(t, g, hud.Text{Text: c.text, Wrap: c.columns * cell}, hud.Text{Text: c.want})
	}
}

func TestNoLineIsWiderThanTheWrap(t *testing.T) {
	t.Parallel()
	s := hud.From(enginetest.Start(t).Host)
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []string{"a", "b", " ", " ", "あ", "。", "「", "\u3000", "\u200b", "\ufe0f", "\n", "-", "\xff"}
	for range 2000 {
		var text strings.Builder
		for range random.IntN(20) {
			text.WriteString(alphabet[random.IntN(len(alphabet))])
		}
		wrap := float64(cell + random.IntN(40))
		if size, err := s.Measure(hud.Text{Text: text.String(), Wrap: wrap}); err != nil || size.X > wrap {
			t.Fatalf("%+q at %v measures %v (%v)", text.String(), wrap, size, err)
		}
	}
}
