//go:build e2e

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	pack "github.com/jengine-go/jengine/package"
)

func TestARunStartsInABrowserAndOutlastsAReload(t *testing.T) {
	page := browsertest.Open(t, browsertest.Serve(t, browsertest.Wasm(t, ".")))
	browsertest.Run(page, chromedp.EmulateViewport(640, 360))
	awaitColor := func(what string, x, y int, hex uint32) {
		page.Until(what, func() bool {
			r, g, b, _ := page.Screenshot().At(x, y).RGBA()
			return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8) == pack.RGB(hex).String()
		})
	}
	var saves []string
	for _, choice := range []string{"New run", "Continue"} { // whichever is first has the focus
		awaitColor("the title's first button", 50, 191, 0x3a2c58)
		browsertest.Run(page, chromedp.KeyEvent(kb.Enter))
		awaitColor("a full health bar after "+choice, 14, 14, blood)
		saves = append(saves, browsertest.Eval[string](page, `localStorage[Object.keys(localStorage).find(key => key.endsWith("/run"))]`))
		browsertest.Run(page, chromedp.Reload())
	}
	if saves[0] == "" || saves[0] != saves[1] || strings.Contains(page.Console(), "ERROR") {
		t.Errorf("want one run and no error, and got saves of %d and %d bytes", len(saves[0]), len(saves[1]))
	}
}
