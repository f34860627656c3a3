//go:build e2e

package storage_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/browsertest"
)

func TestABrowserKeepsSavesInLocalStorage(t *testing.T) {
	page := browsertest.Open(t, browsertest.Serve(t, browsertest.Wasm(t, "./testdata/visits")))
	page.WaitForConsole("visit 1 [visité] <nil>")
	page.WaitForConsole("exceeded the quota")
	browsertest.Eval[int](page, `localStorage.setItem("another program's", "x"), setTimeout(() => location.reload(), 100)`)
	page.WaitForConsole("visit 2 [visité] <nil>")
}
