//go:build e2e

package window_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/browsertest"
)

func TestAPhoneTapsAndTypesIntoAWidget(t *testing.T) {
	b := browser{browsertest.Open(t, browsertest.Serve(t, browsertest.Wasm(t, "./testdata/form")))}
	b.WaitForConsole("ready")
	b.becomePhone()
	b.tap(180, 320)
	b.Wait(keyboardIsOpen)
	b.WaitForConsole("editing")
	b.compose("にほ")
	b.commit("日本")
	b.WaitForConsole("changed to [日本]")
	b.typeLetters("ab")
	b.pressEnter()
	b.WaitForConsole("entered [日本ab]")
	b.Wait("!(" + keyboardIsOpen + ")")
}
