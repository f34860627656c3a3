//go:build e2e

package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/internal/testkit/e2e"
	"github.com/jengine-go/jengine/net/server"
)

var lastWords = regexp.MustCompile(`The match ended after \d+ ticks with the hash \w+`)

// The browser joins the server of its page, and the window joins by its flag. Both ask for a match of one second.
func TestABrowserAndAWindowFinishAMatchWithEqualHashes(t *testing.T) {
	site, program := browsertest.Wasm(t, "."), e2e.Build(t, ".")
	rooms, err := server.Start(jengine.Factory(options()...), server.WithSeed(1))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rooms.Shutdown(t.Context()) }) // its error says only that a room was still open
	site.Handle("GET "+playPath, rooms)
	url := browsertest.Serve(t, site)
	page := browsertest.Open(t, url+"?bot=true&once=true&seconds=1")
	page.Until("the browser to join", func() bool { return len(rooms.Rooms()) == 1 })

	join := "ws" + strings.TrimPrefix(url, "http") + playPath
	printed, err := e2e.NewDisplay(t, 640, 360).Command(program, "-join", join, "-bot", "-once", "-seconds", "1").CombinedOutput()
	if err != nil {
		t.Fatalf("the window's client: %v\n%s", err, printed)
	}
	page.WaitForConsole("The match ended")
	inWindow, inBrowser := lastWords.FindString(string(printed)), lastWords.FindString(page.Console())
	if inWindow == "" || inWindow != inBrowser || strings.Contains(page.Console(), "desync") {
		t.Errorf("the window says %q, and the browser %q", printed, page.Console())
	}
	t.Log(inWindow)
}

// The output is read to its end, which comes only once the second client has exited too.
func TestOneCommandStartsAServerAndTwoClients(t *testing.T) {
	demo := e2e.Command(t, e2e.Build(t, "."), "-demo", "-headless", "-saves", "memory", "-bot", "-once", "-seconds", "1")
	printed, err := demo.CombinedOutput()
	if ends := lastWords.FindAllString(string(printed), -1); err != nil || len(ends) != 2 || ends[0] != ends[1] {
		t.Errorf("%v\n%s", err, printed)
	}
}
