//go:build e2e

package browsertest_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/browsertest"
)

func TestRunsWasm(t *testing.T) {
	page := browsertest.Open(t, browsertest.Serve(t, browsertest.Wasm(t, "./testdata/hello")))
	page.WaitForConsole("hello from wasm")
	page.Wait(`document.title === "ready"`)
	if got := browsertest.Eval[int](page, `Promise.resolve(6 * 7)`); got != 42 {
		t.Errorf("the promise gave %d", got)
	}
	if r, g, b, _ := page.Screenshot().At(5, 5).RGBA(); r != 0xffff || g != 0 || b != 0 {
		t.Errorf("the page is not red: %x %x %x", r, g, b)
	}
}
