//go:build jengine_noime

package window

import (
	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// typing turns typed characters into input events. This one has no input method, and opens no phone's keyboard: Ebitengine's
// calls eval as a page starts, which a strict content security policy forbids.
type typing struct {
	in         *input.State
	characters []rune // reused, so that polling does not allocate
}

func newTyping(_ *pack.Host, in *input.State) *typing { return &typing{in: in} }

func (*typing) isComposing() bool { return false }

func (*typing) confirm() {}

// poll sends what was typed.
func (t *typing) poll() (keysAreTaken bool) {
	t.characters = ebiten.AppendInputChars(t.characters[:0])
	if len(t.characters) > 0 {
		t.in.Type(string(t.characters))
	}
	return false
}
