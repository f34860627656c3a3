package reference_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/reference"
)

// goAPI returns the Go API on the page of a library that has these files, which leave out their package clause.
// A file that starts with a build constraint has its own.
func goAPI(t *testing.T, files map[string]string) string {
	t.Helper()
	changes := map[string]string{"yoyo/doc.go": "// Package yoyo spins.\npackage yoyo"}
	for name, text := range files {
		if !strings.HasPrefix(text, "//go:build") {
			text = "package yoyo\n" + text
		}
		changes["yoyo/"+name] = text
	}
	pages, err := generate(t, changes)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(pages["yoyo.md"], "## Go API\n\n")
	return section
}

// wantMarkdown compares Markdown with a text in which ' stands for a backquote.
func wantMarkdown(t *testing.T, got, want string) {
	t.Helper()
	want = strings.ReplaceAll(strings.TrimSpace(want), "'", "`")
	if strings.TrimSpace(got) != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

const yoyoSource = `
import (
	"errors"

	pack "github.com/jengine-go/jengine/package"
	"github.com/hajimehoshi/ebiten/v2"
)

// Trick is a way to throw.
type Trick int

// The tricks.
const (
	Sleep Trick = iota // spins at the bottom
	Walk
	secret
	Loop
)

// String names the trick.
func (Trick) String() string { return "" }

const (
	// MinTurns and MaxTurns bound a throw.
	MinTurns = 1
	MaxTurns = 1 << 10
	// Slack is worked out.
	Slack = secret * 2
)

// ErrTangled is for a knot.
var ErrTangled = errors.New("tangled")

// Caught carries the [Trick]. It is emitted once.
var Caught = pack.NewHook[Trick]("Caught")

// Draw paints on an [ebiten.Image].
//
// Deprecated: look at it instead.
func Draw(
	screen *ebiten.Image, // not nil
) {}

type spin struct{ Turns int; *spin }

// Stop ends the spin.
func (*spin) Stop() {}

// A Hand throws.
type Hand struct {
	spin
	pack.Vec
	Width, height, Reach float64
}

// Throw starts a trick:
//
//	hand.Throw(Sleep)
func (h *Hand) Throw(trick Trick) (turns int, err error) { return 0, nil }
func (h *Hand) drop() {}

// Cord is what a yoyo hangs from.
type Cord interface {
	// Len is in pixels.
	Len() float64
	String() string // names it
}

// From returns the hand.
func From(h *pack.Host) *Hand { return nil }

// Option sets up the package.
type Option func(*Hand)

// WithCord picks the cord.
func WithCord(c Cord) Option { return nil }

// New returns the package.
func New(opts ...Option) pack.Package { return nil }
`

func TestGoAPIPutsWhatANewcomerNeedsFirst(t *testing.T) {
	t.Parallel()
	const want = `
- 'New(opts ...Option) pack.Package' returns the package.
- 'From(h *pack.Host) *Hand' returns the hand.

### Options

- 'type Option func(*Hand)' sets up the package.
  - 'WithCord(c Cord) Option' picks the cord.

### Type 'Hand'

'type Hand struct': A Hand throws. Embeds 'pack.Vec'. Fields: 'Turns int', 'Width, Reach float64'.

- 'Hand.Stop()' ends the spin.
- 'Hand.Throw(trick Trick) (turns int, err error)' starts a trick.

### Hooks

- 'Caught pack.Hook[Trick]' carries the Trick.

### Functions

- 'Draw(screen *ebiten.Image)' paints on an ebiten.Image. Deprecated.

### Other types

- 'type Cord interface' is what a yoyo hangs from.
  - 'Cord.Len() float64' is in pixels.
  - 'Cord.String() string': names it
- 'type Trick int' is a way to throw. Has 'String'.
  - 'Sleep' (spins at the bottom), 'Walk', 'Loop': The tricks.

### Constants and variables

- 'MinTurns = 1', 'MaxTurns = 1 << 10': MinTurns and MaxTurns bound a throw.
- 'Slack' is worked out.
- 'ErrTangled error' is for a knot.`
	wantMarkdown(t, goAPI(t, map[string]string{"yoyo.go": yoyoSource, "yoyo_test.go": "func Helper() {}"}), want)
	wantMarkdown(t, goAPI(t, map[string]string{"yoyo.go": strings.ReplaceAll(yoyoSource, "\n", "\r\n")}), want)
}

func TestGoSignaturesAndCommentsStayText(t *testing.T) {
	t.Parallel()
	got := goAPI(t, map[string]string{"yoyo.go": `
// Sum adds <b>a</b> | *b* &lt; ~~c~~ _d_ [e](f).
func Sum[T ~int | ~float64, S ~[]T](values S, each func(*T) <-chan T) T { return 0 }

// Authorize lets a player in.
func Authorize() {}

// # Not a heading
func Bare() {}

// Number is a constraint.
type Number interface{ ~int | ~float64 }

type Pair[T any] = [2]T

const Quote = "` + "`" + `"
`})
	wantMarkdown(t, got, `
### Functions

- 'Authorize()' lets a player in.
- 'Bare()': # Not a heading
- 'Sum[T ~int | ~float64, S ~[]T](values S, each func(*T) <-chan T) T' adds \<b>a\</b> | \*b\* \&lt; \~\~c\~\~ \_d\_ \[e](f).

### Types

- 'type Number interface{ ~int | ~float64 }' is a constraint.
- 'type Pair[T any] = [2]T'

### Constants and variables

- '' Quote = "'" ''`)
}

func TestGoAPICoversEverySystemOnce(t *testing.T) {
	t.Parallel()
	got := goAPI(t, map[string]string{
		"a_js.go": `
// Open asks the page.
func Open() {}
// Canvas finds the canvas.
func Canvas() {}
// Limit is small.
const Limit = 1
// File is a blob.
type File struct{ Blob []byte }
// Close does nothing.
func (File) Close() {}`,
		"b.go": `//go:build !js

package yoyo
// Open asks the system.
func Open() {}
// Limit is large.
const Limit = 9
// File is on a disk.
type File struct{ Path string }
// Close frees it.
func (File) Close() {}
// Sync flushes it.
func (File) Sync() {}`,
		"c.go": "//go:build linux || darwin\n\npackage yoyo\nfunc Fork() {}",
		"d.go": "//go:build tools\n\npackage yoyo\nfunc Tool() {}",
	})
	wantMarkdown(t, got, `
### Functions

- 'Canvas()' finds the canvas. Only on the web.
- 'Fork()'. Only on Linux and macOS.
- 'Open()' asks the system.

### Types

- 'type File struct' is on a disk. Fields: 'Path string'.
  - 'File.Close()' frees it.
  - 'File.Sync()' flushes it. Not on the web.

### Constants and variables

- 'Limit = 9' is large.`)
}

func TestOneGenericNameStandsForItsFamily(t *testing.T) {
	t.Parallel()
	var source strings.Builder
	for i, params := range []string{"A", "A, B", "A, B, C"} {
		fmt.Fprintf(&source, "type Row%[1]d[%[2]s any] struct{}\nfunc (Row%[1]d[%[2]s]) Len() int\n", i+1, params)
		fmt.Fprintf(&source, "func Call%d[%s any]()\nfunc Log%d()\n", i+1, params, i+1)
	}
	wantMarkdown(t, goAPI(t, map[string]string{"yoyo.go": source.String()}), `
### Functions

- 'Call2[A, B any]()'. Likewise 'Call1' to 'Call3'.
- 'Log1()'
- 'Log2()'
- 'Log3()'

### Types

- 'type Row2[A, B any] struct'. Likewise 'Row1' to 'Row3'.
  - 'Row2.Len() int'`)
}

func TestATypeWithManyMethodsHasAHeading(t *testing.T) {
	t.Parallel()
	source := "type Reel struct{}\n"
	for _, letter := range "ABCDEFGHIJ" {
		source += fmt.Sprintf("func (Reel) %c() {}\n", letter)
	}
	got := goAPI(t, map[string]string{"yoyo.go": source})
	if !strings.HasPrefix(got, "### Type `Reel`\n\n`type Reel struct`\n\n- `Reel.A()`\n") {
		t.Error(got)
	}
}

func TestCodeThatDoesNotCompileStillGetsAPage(t *testing.T) {
	t.Parallel()
	got := goAPI(t, map[string]string{"yoyo.go": "func () Odd() {}\nfunc ([]int) Odder() {}\ntype T struct{ T }\nvar A, B = f()\nconst ()"})
	if !strings.Contains(got, "- `A`, `B`\n") {
		t.Error(got)
	}
}

func TestOnlyWhatCanBeImportedHasAGoAPI(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]bool{
		kiteSource: true,
		strings.Replace(kiteSource, "\npackage kites", "\npackage main", 1): false,
		"// Package kites exports nothing.\npackage kites\nfunc fly() {}":   false,
	} {
		pages, err := generate(t, map[string]string{"kites/kites.go": source})
		page := pages["kites.md"] + pages["main.md"]
		if err != nil || page == "" || strings.Contains(page, "## Go API") != want || strings.Contains(page, "(#go-api)") != want {
			t.Errorf("%v:\n%s", err, page)
		}
	}
}

// Glider is a component with a field that only Go sees.
type Glider struct {
	Span  pack.Vec
	Pilot func() `json:"-"`
}

func TestAComponentsFieldsAreListedOnce(t *testing.T) {
	t.Parallel()
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{pack.New(pack.Meta{Name: "kites"}, func(h *pack.Host) error {
		pack.Register(h, pack.Component[Glider]{Key: "glider"})
		return nil
	})}})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	pages, err := reference.Generate(h, fstest.MapFS{
		"go.mod":   {Data: []byte("module " + reflect.TypeFor[Glider]().PkgPath())},
		"kites.go": {Data: []byte(kiteSource + "// Glider glides.\ntype Glider struct{ Span contract.Vec; Pilot func() }")},
	})
	const want = "- `type Glider struct` glides. See the component `glider` above. Other fields: `Pilot func()`.\n"
	if err != nil || !strings.Contains(pages["kites.md"], want) {
		t.Errorf("%v:\n%s", err, pages["kites.md"])
	}
}
