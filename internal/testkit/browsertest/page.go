//go:build e2e

package browsertest

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const (
	// timeout is how long one action or wait may take.
	timeout = 90 * time.Second
	// pollInterval is how long a wait sleeps between two looks at its condition.
	pollInterval = 50 * time.Millisecond
)

// Page is a tab in a browser of its own.
type Page struct {
	t   testing.TB
	ctx context.Context

	mu      sync.Mutex
	console []string // the messages so far, which another goroutine adds
}

// Open starts Chromium and loads a page. The browser can resolve no host but 127.0.0.1. It stops when
// the test ends, and a test that has failed logs the page's console.
func Open(t testing.TB, url string) *Page {
	t.Helper()
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), browserOptions(t)...)
	ctx, closeTab := chromedp.NewContext(allocator)
	p := &Page{t: t, ctx: ctx}
	var listening sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		listening.Wait()
		if t.Failed() {
			t.Logf("the browser's console:\n%s", p.Console())
		}
	})
	if err := chromedp.Do(ctx); err != nil { // the browser lives as long as the context of the first call
		t.Fatalf("starting the browser: %v", err)
	}
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			p.addToConsole(fmt.Sprint(m))
		}
	})
	Run(p, chromedp.Navigate(url))
	return p
}

func (p *Page) addToConsole(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.console = append(p.console, message)
}

// browserOptions sets up a headless Chromium that draws WebGL in software and keeps off the network.
func browserOptions(t testing.TB) []chromedp.ExecAllocatorOption {
	t.Helper()
	return append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findBrowser(t)),
		chromedp.WindowSize(1280, 800),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium will not start as root with its sandbox
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
}

// findBrowser returns the path of Chromium or Chrome, and fails the test if there is neither.
func findBrowser(t testing.TB) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome", "chrome"}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("this test needs a browser, and none of %q is on PATH", names)
	return ""
}

// Run runs any chromedp action, such as a click or a key, and fails the test if it fails.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, timeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("in the browser: %v", err)
	}
	return result
}

// Try runs an action that may fail, and returns its error.
func Try[T any](p *Page, action chromedp.Action[T]) error {
	ctx, cancel := context.WithTimeout(p.ctx, timeout)
	defer cancel()
	_, err := chromedp.Run(ctx, action)
	return err
}

// Eval returns the value of a JavaScript expression, by way of JSON. A promise is awaited.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Wait returns once a JavaScript expression is truthy.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	p.Until(expression, func() bool { return Eval[bool](p, "Boolean("+expression+")") })
}

// WaitForConsole returns once the console holds some text. What a Go program prints goes there.
func (p *Page) WaitForConsole(text string) {
	p.t.Helper()
	p.Until(fmt.Sprintf("%q in the console", text), func() bool { return strings.Contains(p.Console(), text) })
}

// Until returns once done is true. what names the condition if the test has to give up.
func (p *Page) Until(what string, done func() bool) {
	p.t.Helper()
	deadline := time.Now().Add(timeout)
	for !done() {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(pollInterval)
	}
}

// Console returns what the page has logged or thrown so far, a message to a line.
func (p *Page) Console() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.console, "\n")
}

// Screenshot returns what the tab shows.
func (p *Page) Screenshot() image.Image {
	p.t.Helper()
	img, err := png.Decode(bytes.NewReader(Run(p, chromedp.CaptureScreenshot())))
	if err != nil {
		p.t.Fatal(err)
	}
	return img
}
