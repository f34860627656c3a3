//go:build e2e

package window_test

import (
	"context"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

const (
	keyboardIsOpen = `document.activeElement.tagName === "TEXTAREA"`

	twoFrames = `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`

	// quickTap taps the field within one frame, and gives whether the keyboard opened inside the touch's own handlers.
	quickTap = `(() => {
		const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
		const finger = new Touch({ identifier: 9, target: canvas, clientX: box.width / 2, clientY: box.height / 2 - 50 });
		for (const type of ["touchstart", "touchend"]) {
			canvas.dispatchEvent(new TouchEvent(type, { bubbles: true, cancelable: true, changedTouches: [finger] }));
		}
		return ` + keyboardIsOpen + `;
	})()`
)

// browser sends a page the browser's own input.
type browser struct{ *browsertest.Page }

func (b browser) do(call func(ctx context.Context) error) {
	browsertest.Run(b.Page, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error { return call(ctx) }))
}

func (b browser) tap(x, y float64) {
	for _, params := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		b.do(func(ctx context.Context) error {
			_, err := chromedp.Call(ctx, input.DispatchTouchEvent, params)
			return err
		})
	}
}

func (b browser) compose(text string) {
	b.do(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text})
		return err
	})
}

func (b browser) commit(text string) {
	b.do(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, input.InsertText, input.InsertTextParams{Text: text})
		return err
	})
}

func (b browser) pressBackspace() { browsertest.Run(b.Page, chromedp.KeyEvent("\b")) }

func (b browser) pressEnter() { b.press("Enter", "Enter", "\r") }

func (b browser) typeLetters(letters string) {
	for letter := range strings.SplitSeq(letters, "") {
		b.press(letter, "Key"+strings.ToUpper(letter), letter)
	}
}

// press sends a key with its character, as a keyboard does. chromedp.KeyEvent sends that apart, so no page can cancel it, and a
// frame that moves the focus in between has it typed twice.
func (b browser) press(key, code, text string) {
	for _, params := range []input.DispatchKeyEventParams{
		{Type: input.DispatchKeyEventTypeKeyDown, Key: key, Code: code, Text: text},
		{Type: input.DispatchKeyEventTypeKeyUp, Key: key, Code: code},
	} {
		b.do(func(ctx context.Context) error {
			_, err := chromedp.Call(ctx, input.DispatchKeyEvent, params)
			return err
		})
	}
}

func (b browser) becomePhone() {
	b.do(func(ctx context.Context) error {
		size := emulation.SetDeviceMetricsOverrideParams{Width: 360, Height: 640, DeviceScaleFactor: 1}
		if _, err := chromedp.Call(ctx, emulation.SetDeviceMetricsOverride, size); err != nil {
			return err
		}
		_, err := chromedp.Call(ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
		return err
	})
	b.Wait(`matchMedia("(pointer: coarse)").matches && document.querySelector("canvas").width === 360`)
}

func TestTypingInABrowser(t *testing.T) {
	url := browsertest.Serve(t, browsertest.Wasm(t, "./testdata/field"))

	t.Run("on a phone", func(t *testing.T) {
		b := browser{browsertest.Open(t, url)}
		b.WaitForConsole("editing false: []")
		b.becomePhone()
		if !browsertest.Eval[bool](b.Page, quickTap) {
			t.Error("the keyboard did not open inside the touch's handler")
		}
		b.WaitForConsole("editing true: []")
		b.compose("にほ")
		b.WaitForConsole("editing true: [にほ]")
		b.commit("日本")
		b.WaitForConsole("editing true: 日本[]")
		b.pressBackspace()
		b.WaitForConsole("editing true: 日[]")
		b.typeLetters("ab")
		b.pressEnter()
		b.WaitForConsole("editing true: 日ab/[]")
		b.compose("ご")
		b.WaitForConsole("editing true: 日ab/[ご]")
		b.tap(180, 400)
		b.WaitForConsole("editing false: 日ab/ご[]")
		b.Wait(`document.activeElement.tagName === "CANVAS"`)

		b.tap(180, 250)
		b.WaitForConsole("editing true: 日ab/ご[]")
		b.Wait(keyboardIsOpen)
		browsertest.Eval[bool](b.Page, twoFrames) // in which the input method starts, while a real keyboard is still sliding in
		b.typeLetters("c")
		b.WaitForConsole("editing true: 日ab/ご[c]")
		b.tap(180, 400)
		b.WaitForConsole("editing false: 日ab/ごc[]")
	})

	t.Run("with a mouse and keys", func(t *testing.T) {
		b := browser{browsertest.Open(t, url)}
		b.WaitForConsole("editing false: []")
		browsertest.Run(b.Page, chromedp.MouseClickXY(640, 100))
		b.WaitForConsole("editing true: []")
		b.typeLetters("hello")
		b.WaitForConsole("editing true: hello[]")
		b.compose("に")
		b.WaitForConsole("editing true: hello[に]")
		b.commit("二")
		b.WaitForConsole("editing true: hello二[]")
		b.pressBackspace()
		b.pressEnter()
		b.WaitForConsole("editing true: hello/[]")
	})
}

func TestTypingAndLosingTheFocusInARealWindow(t *testing.T) {
	program, display := e2e.Build(t, "./testdata/field"), e2e.NewDisplay(t, 64, 64)
	display.Open("Field", program)
	await := func(what string, want color.RGBA) {
		display.Await(what, func(p *image.RGBA) bool { return p.RGBAAt(24, 24) == want })
	}
	display.Do("mousemove", "8", "8", "click", "1")
	lost := display.Await("editing", func(p *image.RGBA) bool { return p.RGBAAt(24, 24).R == 255 }).RGBAAt(24, 24).G
	display.Do("type", "abc")
	await("three letters", color.RGBA{R: 255, G: lost, B: 3, A: 255})
	display.Do("key", "BackSpace")
	await("two letters", color.RGBA{R: 255, G: lost, B: 2, A: 255})
	display.Do("search", "--maxdepth", "0", "--name", "", "windowfocus")
	await("the focus lost", color.RGBA{R: 255, G: lost + 1, B: 2, A: 255})
}
