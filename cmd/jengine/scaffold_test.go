//go:build e2e

package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func TestReferencePagesAreFresh(t *testing.T) { wantRun(t, 0, "up to date", "docs", "-check", "../..") }

func rewrite(t *testing.T, path, old, with string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("no %q in %s: %v", old, path, err)
	}
	writeText(t, path, strings.Replace(string(text), old, with, 1))
}

func TestGoPackageWithJengineFromGit(t *testing.T) {
	publishToGit(t)
	dir := filepath.Join(t.TempDir(), "cool-fx")
	wantRun(t, 0, "Made a package", "package", "new", dir)
	execute(t, dir, "go", "get", modulePath+"@main")
	execute(t, dir, "go", "mod", "tidy")
	if out := execute(t, dir, "go", "test", "-v", "."); !strings.Contains(out, "--- PASS") {
		t.Error(out)
	}
}

// documentPackage runs docs and typings on a module that links less of jengine than they need.
func documentPackage(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cool-fx")
	wantRun(t, 0, "Made a package", "package", "new", dir)
	execute(t, dir, "go", "mod", "tidy")
	rewrite(t, filepath.Join(dir, "doc.go"), "TODO: ", "")
	writeText(t, filepath.Join(dir, "demo/project.jengine"), `{"packages": [{"name": "in-main"}], "settings": {"plugins": ["wind.ts"]}}`)
	writeText(t, filepath.Join(dir, "demo/assets/wind.ts"), `export default { dependencies: ["cool-fx"], install: () => ({ blow() {} }) }`)
	wantRun(t, 0, "up to date", "docs", dir)
	wantText(t, filepath.Join(dir, "docs/packages/wind.md"), "- Needs: [cool-fx](coolfx.md)")
	wantText(t, filepath.Join(dir, "docs/packages/coolfx.md"), "CoolFx.nudge(e: entity, amount: number)")
	wantRun(t, 0, "jengine.d.ts", "typings", dir)
	wantText(t, filepath.Join(dir, "typings/jengine.d.ts"), "CoolFx")
	wantText(t, filepath.Join(dir, "typings/jengine.d.ts"), "wind_blow")
}

func TestScaffoldsWithJengineFromAZip(t *testing.T) {
	version, root := publishAsZip(t), t.TempDir()
	t.Run("package", documentPackage)
	for _, lang := range []string{"go", "lua", "js"} {
		t.Run(lang, func(t *testing.T) {
			dir := filepath.Join(root, lang+" game")
			wantRun(t, 0, "Made a game", "new", dir, "-lang", lang)
			execute(t, dir, "go", "mod", "tidy")
			wantText(t, filepath.Join(dir, "go.mod"), modulePath+" "+version)
			if out := execute(t, dir, "go", "test", "-v", "-vet=off", "."); !strings.Contains(out, "coins: 1\n--- PASS") {
				t.Error(out)
			}
			execute(t, dir, "go", "run", ".", "-headless", "-frames", "2", "-screenshot", "shot.png")
			if shot := e2e.ReadPNG(t, filepath.Join(dir, "shot.png")); shot.RGBAAt(320, 180).B != 0xff || shot.RGBAAt(420, 180).R != 0xff {
				t.Error("the player and the coin are not in the picture")
			}
			if lang != "go" {
				playInChromium(t, dir, lang)
			}
		})
	}
}

// serve runs jengine web -serve until the test ends, and returns its address.
func serve(t *testing.T, main, out string) string {
	said, saying := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	status := make(chan int, 1)
	go func() {
		status <- run(ctx, []string{"web", "-o", out, "-serve", "-addr", "127.0.0.1:0", main}, saying, saying)
		_ = saying.Close()
	}()
	t.Cleanup(func() {
		stop()
		if _ = said.Close(); <-status != 0 {
			t.Error("jengine web failed")
		}
	})
	for lines := bufio.NewScanner(said); lines.Scan(); {
		if url, serving := strings.CutPrefix(lines.Text(), "Serving "); serving {
			return url
		}
		t.Log(lines.Text())
	}
	t.FailNow()
	return ""
}

func playInChromium(t *testing.T, dir, lang string) {
	// What the guards can stop in a browser must not stop the game.
	runaway := map[string]string{"lua": "function init() while true do end end", "js": "function init() { init() }"}
	writeText(t, filepath.Join(dir, "assets/runaway."+lang), runaway[lang])
	rewrite(t, filepath.Join(dir, "assets/scenes/main.scene"), `"entities": [`,
		`"entities": [{"name": "Runaway", "components": {"script": {"path": "runaway.`+lang+`"}}},`)
	rewrite(t, filepath.Join(dir, "project.jengine"), `"width"`, `"web_scripts": ["page/z first.js", "page/a.js"], "width"`)
	writeText(t, filepath.Join(dir, "assets/page/z first.js"), `var order = ["z", typeof Go, document.getElementById("loading").hidden];`)
	writeText(t, filepath.Join(dir, "assets/page/a.js"), `order.push("a");`)
	out := filepath.Join(dir, "dist")
	page := browsertest.Open(t, serve(t, dir, out))
	page.Wait(`document.querySelector("canvas") && document.getElementById("loading").hidden`)
	if order := browsertest.Eval[string](page, `order.join()`); order != "z,undefined,false,a" {
		t.Errorf("the scripts did not run in order, before the game and under the loading screen: %s", order)
	}
	page.Until("the player on the screen", func() bool {
		shot := page.Screenshot()
		r, _, b, _ := shot.At(shot.Bounds().Dx()/2, shot.Bounds().Dy()/2).RGBA()
		return r>>8 == 0x6c && b>>8 == 0xff
	})
	browsertest.Run(page, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, *kb.Encode([]rune(kb.ArrowRight)[0])[0]) // down, and held
		return err
	}))
	page.WaitForConsole("coins: 1")
	page.WaitForConsole(`"Runaway" has been stopped`)

	// Under a path of any static host, a file that is missing is named on the page.
	must(t, os.Remove(filepath.Join(out, "web_scripts/page/a.js")))
	browsertest.Run(page, chromedp.Navigate(browsertest.Serve(t, http.FileServer(http.Dir(dir)))+"/dist/"))
	page.Wait(`document.getElementById("status").textContent.includes("cannot run: web_scripts/page/a.js")`)
}
