//go:build !jengine_noime

package window

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// maxCaretDrift is how many of its own heights the caret may move before the input method is told. A session cannot be moved,
// and starting another forgets a half-typed accent, so that is not done for each letter.
const maxCaretDrift = 2

// typing turns typed characters into input events, and runs the system's input method while the game edits text.
type typing struct {
	host     *pack.Host
	in       *input.State
	screen   *render.Renderer
	keyboard *pageKeyboard
	composer textinput.Composer

	caret       pack.Rect // where the session began
	inSession   bool      // one was running at the last update
	committed   bool      // it has given text in this tick
	composition string    // as the game was last told
	characters  []rune    // reused, so that polling does not allocate
}

func newTyping(h *pack.Host, in *input.State) *typing {
	t := &typing{host: h, in: in, screen: render.From(h), keyboard: newPageKeyboard(h, in)}
	t.composer = textinput.Composer{OnNewSession: t.sessionOptions, OnComposition: t.onComposition, OnCommit: t.onCommit}
	return t
}

func (t *typing) isComposing() bool { return t.composition != "" }

// confirm types what is being composed.
func (t *typing) confirm() { t.keyboard.confirm(&t.composer, t.updateComposer) }

// poll sends what was typed and composed. It reports whether this tick's keys went into a composition, and so are not the game's.
func (t *typing) poll() (keysAreTaken bool) {
	hadSession, wasComposing := t.inSession, t.isComposing()
	t.committed = false
	handled := false
	editing := t.in.TextFields().Editing && !t.host.Replaying()
	if t.keyboard.follow(editing) {
		handled = t.update()
	} else {
		t.composer.Cancel()
		t.inSession = false
		hadSession = false
	}
	// A session reports the same characters again, so they count only when there was none to hear them.
	t.characters = ebiten.AppendInputChars(t.characters[:0])
	if len(t.characters) > 0 && !hadSession && !t.committed {
		t.in.Type(string(t.characters))
	}
	return handled && (wasComposing || t.isComposing())
}

// update runs the input method for this tick, and reports whether that used any input.
func (t *typing) update() (handled bool) {
	handled = t.updateComposer()
	caret := t.in.TextFields().Caret
	hasDrifted := caret.Min().Distance(t.caret.Min()) > maxCaretDrift*caret.H
	if t.inSession && hasDrifted && !t.isComposing() {
		t.composer.Cancel()
		t.updateComposer()
	}
	return handled
}

func (t *typing) updateComposer() (handled bool) {
	t.inSession = false // until the composer reports on one, which it does at every update
	handled, err := t.composer.Update()
	if err != nil {
		t.host.Report(fmt.Errorf("the input method failed: %w", err))
	}
	return handled
}

func (t *typing) sessionOptions() *textinput.SessionOptions {
	if !t.keyboard.isReady() {
		return nil
	}
	t.caret = t.in.TextFields().Caret
	bounds := image.Rectangle{Min: t.inPicture(t.caret.Min()), Max: t.inPicture(t.caret.Max())}
	bounds.Max.X = max(bounds.Max.X, bounds.Min.X+1)
	bounds.Max.Y = max(bounds.Max.Y, bounds.Min.Y+1)
	return &textinput.SessionOptions{CaretBounds: bounds}
}

// inPicture returns the picture's pixel at a point of the game's screen. It undoes [render.Renderer.FromPicture].
func (t *typing) inPicture(at pack.Vec) image.Point {
	origin := t.screen.FromPicture(pack.Vec{})
	pixel := t.screen.FromPicture(pack.V(1, 1)).Sub(origin)
	return image.Pt(int((at.X-origin.X)/pixel.X), int((at.Y-origin.Y)/pixel.Y))
}

func (t *typing) onComposition(composition *textinput.Composition) {
	t.inSession = true
	if text := composition.Text(); text != t.composition {
		t.composition = text
		t.in.Inject(input.Event{Kind: input.CompositionChanged, Text: text})
	}
}

func (t *typing) onCommit(commit *textinput.Commit) {
	t.committed = true
	if commit.Text() != "" {
		t.in.Type(commit.Text())
	}
}
