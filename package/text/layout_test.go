package text_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/rivo/uniseg"
)

func TestLettersAreKernedAndJoined(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	var plain text.Style
	if pair, apart := g.width("AV", plain), g.width("A", plain)+g.width("V", plain); pair > apart-0.3 {
		t.Errorf("AV is %g wide, and its letters %g", pair, apart)
	}
	if joined, apart := g.width("ببب", plain), 3*g.width("ب", plain); joined > apart*0.8 {
		t.Errorf("three joined letters are %g wide, and %g apart", joined, apart)
	}
	if small, large := g.width("Wave", text.Style{Size: 10.5}), g.width("Wave", text.Style{Size: 21}); !near(2*small, large) {
		t.Errorf("at twice the size %g became %g", small, large)
	}
	if whole, colored := g.width("ببب", plain), g.width("ب[color=#f00]ب[/color]ب", text.Style{Markup: true}); whole != colored {
		t.Errorf("a coloured letter changed the width from %g to %g", whole, colored)
	}
}

// fromTheLeft returns a line's characters in the order that they stand.
func fromTheLeft(l *text.Layout, content string) string {
	type placed struct {
		r rune
		x float64
	}
	var all []placed
	for at, r := range content {
		for _, box := range l.AppendSelection(nil, at, at+1) {
			all = append(all, placed{r, box.X})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Compare(a.x, b.x) })
	var out []rune
	for _, p := range all {
		out = append(out, p.r)
	}
	return string(out)
}

// hebrew turns the capitals A to E into Hebrew letters, as Unicode's own examples are written, so that tests can be read.
func hebrew(s string) string {
	return strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד", "E", "ה").Replace(s)
}

func TestMixedTextStandsInUnicodesOrder(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	for _, c := range []struct {
		content   string
		direction text.Direction
		want      string
	}{
		{"ABC DE", "", "ED CBA"},
		{"car ABC end", "", "car CBA end"},
		{"ABC car DE!", "", "!ED car CBA"},
		{"car ABC 123 end", "", "car 123 CBA end"}, // the number belongs to the Hebrew, and the last word does not
		{"car AB 12 CD 34.", "", "car 34 DC 12 BA."},
		{"ABC!", text.LeftToRight, "CBA!"},
		{"car!", text.RightToLeft, "!car"},
		{"12 ABC", "", "CBA 12"},
		{"\u2067ABC\u2069 car!", "", "CBA car!"},
	} {
		content := hebrew(c.content)
		if got := fromTheLeft(g.layout(content, text.Style{Direction: c.direction}), content); got != hebrew(c.want) {
			t.Errorf("%q stands as %+q, want %+q", c.content, got, hebrew(c.want))
		}
	}
}

func TestAVeryLongParagraphIsOrderedAsAShortOneIs(t *testing.T) {
	t.Parallel()
	content := hebrew(strings.Repeat("car AB 12 CD. ", 400))
	got := fromTheLeft(start(t, nil, worldFonts(t)...).layout(content, text.Style{}), content)
	if got != hebrew(strings.Repeat("car DC 12 BA. ", 400)) {
		t.Error("it is not")
	}
}

func TestWhereLinesBreak(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	fitting := func(s string) text.Style { return text.Style{Wrap: g.width(s, text.Style{}) + 0.5} }
	g.wantLines("", text.Style{}, "")
	g.wantLines("a\r\nb\rc\n\nd\u2028e\n", text.Style{}, "a", "b", "c", "", "d", "e", "")
	g.wantLines("one two   three", fitting("one two"), "one two", "three")
	g.wantLines("well-known", fitting("well-kn"), "well-", "known")
	g.wantLines("a 10\u00A0km", fitting("10\u00A0km"), "a", "10\u00A0km")
	g.wantLines("mmmmm", fitting("mm"), "mm", "mm", "m")
	g.wantLines("ab c", text.Style{Wrap: 0.01}, "a", "b", "c")
	g.wantLines("mam\u00ADmoth", fitting("mammo"), "mam\u00AD-", "moth")
	g.wantLines("あいう、えお。か", fitting("あいう"), "あい", "う、え", "お。か")
	g.wantLines("あい「う」", fitting("あいう"), "あい", "「う」")
	g.wantLines(hebrew("ABC DE AB"), fitting(hebrew("ABC DE")), hebrew("ABC DE"), hebrew("AB"))
	if with, without := g.width("a ", text.Style{Wrap: 100}), g.width("a", text.Style{}); with <= without {
		t.Error("a space that has just been typed takes no room")
	}
}

func TestMaxLinesEndsInAnEllipsis(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	wrap := g.width("one two…", text.Style{}) + 0.5
	g.wantLines("one two one two one", text.Style{Wrap: wrap, MaxLines: 2}, "one two", "one two…")
	g.wantLines("one two one two", text.Style{Wrap: wrap, MaxLines: 2}, "one two", "one two")
	g.wantLines("one\ntwo", text.Style{MaxLines: 1}, "one…")
	g.wantLines("\ntwo", text.Style{MaxLines: 1}, "…")
	g.wantLines("one", text.Style{Wrap: 1, MaxLines: 1}, "…")
	if !g.layout("a\nb", text.Style{MaxLines: 1}).Truncated() || g.layout("a\nb", text.Style{MaxLines: 2}).Truncated() {
		t.Error("Truncated is wrong")
	}
}

func TestLinesAreAlignedWithinTheLongest(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	for align, shares := range map[text.Align][2]float64{
		"": {0, 1}, text.AlignStart: {0, 1}, text.AlignEnd: {1, 0}, text.AlignCenter: {0.5, 0.5}, text.AlignLeft: {0, 0}, text.AlignRight: {1, 1},
	} {
		for i, letter := range []string{"x", "א"} {
			l := g.layout(letter+"\nmuch longer", text.Style{Align: align, Wrap: 500})
			box := l.AppendSelection(nil, 0, 1)[0]
			if want := (l.Size().X - box.W) * shares[i]; !near(box.X, want) || l.Size().X > 100 {
				t.Errorf("%q puts %s at %g of %g, want %g", align, letter, box.X, l.Size().X, want)
			}
		}
	}
	one, three := g.layout("", text.Style{}).Size(), g.layout("a\n\nb", text.Style{Spacing: 3}).Size()
	if one.X != 0 || one.Y < 16 || three.Y != 3*one.Y+6 {
		t.Errorf("an empty text is %v, and three lines are %v", one, three)
	}
}

func TestCarets(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	for _, c := range []struct {
		content string
		stops   []int
		sign    float64
	}{
		{"", []int{0}, 1},
		{"fie\u0301x", []int{0, 1, 2, 5, 6}, 1}, // a ligature, and an accent
		{"سلام", []int{0, 2, 4, 6, 8}, -1},      // the middle two are one glyph
	} {
		l := g.layout(c.content, text.Style{})
		for i, at := range c.stops {
			caret := l.Caret(at)
			if got := l.IndexAt(caret.Center()); got != at || caret.H != l.Size().Y || caret.W != 0 {
				t.Errorf("%q: the caret at %d is %v, which gives %d", c.content, at, caret, got)
			}
			if i > 0 && (caret.X-l.Caret(c.stops[i-1]).X)*c.sign < 1 {
				t.Errorf("%q: the caret does not advance at %d", c.content, at)
			}
		}
		if l.Graphemes() != len(c.stops)-1 || l.Caret(-5) != l.Caret(0) || l.Caret(99) != l.Caret(len(c.content)) {
			t.Errorf("%q has %d graphemes, or a caret outside it is not at its end", c.content, l.Graphemes())
		}
	}
	l := g.layout("one two\n\nend", text.Style{Wrap: 35})
	height := l.Caret(0).H
	for line, want := range [][2]int{{0, 3}, {4, 7}, {8, 8}, {9, 12}} {
		y := (float64(line) + 0.5) * height
		if got := [2]int{l.IndexAt(pack.V(-50, y)), l.IndexAt(pack.V(1e30, y))}; got != want || l.Caret(want[1]).Y != float64(line)*height {
			t.Errorf("line %d runs over %v, want %v", line, got, want)
		}
	}
}

func TestASelectionSplitsWhereDirectionChanges(t *testing.T) {
	t.Parallel()
	l := start(t, nil, worldFonts(t)...).layout(hebrew("ab ABC cd"), text.Style{})
	if boxes := l.AppendSelection(nil, 5, 1); len(boxes) != 2 {
		t.Errorf("from b to the first Hebrew letter gives %v", boxes)
	}
	if boxes := l.AppendSelection(nil, 0, 99); len(boxes) != 1 || !near(boxes[0].W, l.Size().X) {
		t.Errorf("all of it gives %v", boxes)
	}
	if boxes := l.AppendSelection(nil, 2, 2); len(boxes) != 0 {
		t.Errorf("none of it gives %v", boxes)
	}
}

func TestRandomTextFitsAndLosesNothing(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	pieces := strings.Split("AV|office|e\u0301| | |  |\n|\t|-|12.5|(|)|سلام|ببب|שלום|日本語|、|「|कि|\u200B|\u2067|\u2069|👍🏽|\x00", "|")
	random := rand.New(rand.NewPCG(1, 2))
	unspaced := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsSpace), "") }
	for range 400 {
		var built strings.Builder
		for range random.IntN(30) {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		content := built.String()
		style := text.Style{Wrap: 40 + random.Float64()*150}
		l := g.layout(content, style)
		if l.Size().X > style.Wrap+0.01 || unspaced(strings.Join(l.Lines(), "")) != unspaced(content) {
			t.Fatalf("%q at %g is %v: %q", content, style.Wrap, l.Size(), l.Lines())
		}
		if want := uniseg.GraphemeClusterCount(content); l.Graphemes() != want {
			t.Fatalf("%q has %d graphemes, want %d", content, l.Graphemes(), want)
		}
		for at := range content {
			caret := l.Caret(at)
			back := l.Caret(l.IndexAt(caret.Center()))
			if !near(back.X, caret.X) || back.Y != caret.Y || caret.X < -0.01 || caret.X > l.Size().X+0.01 {
				t.Fatalf("%q at %g: the caret at %d is %v, and a click there gives %v", content, style.Wrap, at, caret, back)
			}
		}
		// A user interface measures a text, and then wraps it at that width.
		free := g.layout(content, text.Style{})
		g.wantLines(content, text.Style{Wrap: free.Size().X}, free.Lines()...)
	}
}

func TestABadStyleIsRefusedByName(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{"fonts/title.ttf": "x"})
	for want, style := range map[string]text.Style{
		"size must be from 0 to 1024, not NaN": {Size: math.NaN()},
		"size must be from 0 to 1024, not -1":  {Size: -1},
		"wrap must be 0 or more":               {Wrap: -1},
		"max_lines must not be negative":       {MaxLines: -1},
		"spacing must be from":                 {Spacing: math.Inf(1)},
		`not "middle"`:                         {Align: "middle"},
		`not "up"`:                             {Direction: "up"},
		"may name 32 fonts":                    {Fonts: make([]pack.Asset, 33)},
		"name is empty":                        {Fonts: fonts("")},
		"fonts/title.ttf":                      {Fonts: fonts("fonts/titel.ttf")},
	} {
		_, err := g.text.Layout("a", &style)
		enginetest.Contains(t, err, want)
	}
	_, err := g.text.Layout(strings.Repeat("a", 1<<18+1), nil)
	enginetest.Contains(t, err, "the limit is 262144")
}

func TestTheCacheKeepsWhatIsInUseAndDropsTheRest(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	busy, idle := g.layout("busy", text.Style{}), g.layout("idle", text.Style{})
	for frame := range 200 {
		for i := range 20 {
			g.layout("x", text.Style{Wrap: float64(100 + frame*20 + i)})
		}
		if g.layout("busy", text.Style{}) != busy {
			t.Fatalf("a text in use was laid out again in frame %d", frame)
		}
		g.Frames(1)
	}
	if g.layout("idle", text.Style{}) == idle {
		t.Error("a text that was never used again is still held")
	}
}

func FuzzLayout(f *testing.F) {
	for _, seed := range []string{"", "[color=#f00]a[size=9]b\n[/size]", "ab \u202Eسلام 12\u2069 (x)\r\n", "\xff\u00AD\u0301 [[ 日本、", "[img=i.png]\u0301"} {
		f.Add(seed, 30.0, uint8(2), true)
	}
	g := start(f, map[string]string{"i.png": enginetest.Picture("a")}, worldFonts(f)...)
	f.Fuzz(func(t *testing.T, content string, wrap float64, maxLines uint8, markup bool) {
		style := text.Style{Wrap: math.Abs(wrap), MaxLines: int(maxLines), Markup: markup}
		l, err := g.text.Layout(content, &style)
		if err != nil {
			if !math.IsNaN(wrap) && !strings.HasPrefix(err.Error(), "markup at character") {
				t.Fatal(err)
			}
			return
		}
		if size := l.Size(); !(size.X >= 0 && size.Y >= 0) || maxLines > 0 && len(l.Lines()) > int(maxLines) {
			t.Fatalf("it is %v, in %d lines", size, len(l.Lines()))
		}
		for at := range len(content) + 1 {
			if index := l.IndexAt(l.Caret(at).Center()); index < 0 || index > len(content) {
				t.Fatalf("the caret at %d gives %d", at, index)
			}
		}
		style.Markup = false
		plain, _ := g.text.Layout(content, &style)
		style.Markup = true
		escaped, err := g.text.Layout(text.Escape(content), &style)
		if err != nil || !slices.Equal(escaped.Lines(), plain.Lines()) {
			t.Fatalf("escaped, it is no longer the same text: %v", err)
		}
	})
}
