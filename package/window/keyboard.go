//go:build !js && !jengine_noime

package window

import (
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// pageKeyboard has nothing to do outside a browser, where an input method can start at any time.
type pageKeyboard struct{}

func newPageKeyboard(*pack.Host, *input.State) *pageKeyboard { return &pageKeyboard{} }

// follow is told in each tick whether the game edits text, and reports whether the input method should run.
func (*pageKeyboard) follow(editing bool) bool { return editing }

// confirm commits what is being composed.
func (*pageKeyboard) confirm(composer *textinput.Composer, _ func() bool) { composer.Confirm() }

// isReady reports whether a session can start now.
func (*pageKeyboard) isReady() bool { return true }
