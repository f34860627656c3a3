//go:build e2e

package window_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func sceneNames(t *testing.T) (names []string) {
	t.Helper()
	files, err := os.ReadDir("testdata/gallery/assets/scenes")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".scene"))
	}
	return names
}

// checkGallery reads what the gallery printed. At most 0.1% of each scene's pixels may differ.
func checkGallery(t *testing.T, printed string) {
	t.Helper()
	files, shown := sceneNames(t), 0
	for line := range strings.Lines(printed) {
		var name string
		var width, colors int
		var differing float64
		_, line, _ = strings.Cut(line, "scene ")
		if _, err := fmt.Sscanf(line, "%s width %d colours %d differing %f", &name, &width, &colors, &differing); err != nil {
			continue
		}
		shown++
		if isLarger := width > 320; differing > 0.001 || colors < 5 || isLarger != strings.Contains(name, "resolution") {
			t.Errorf("%s is %d wide and has %d colours, and %.3f%% of it differs", name, width, colors, 100*differing)
		}
	}
	if shown != len(files) || strings.Contains(printed, "ERROR") || strings.Contains(printed, "no twin") {
		t.Errorf("%d of %d scenes were shown", shown, len(files))
	}
	if strings.Contains(printed, "GL_INVALID") {
		t.Error("the graphics card refused a draw")
	}
	t.Log(printed)
}

func TestTheWindowAndTheSoftwareAgree(t *testing.T) {
	out, err := e2e.NewDisplay(t, 900, 500).Command(e2e.Build(t, "./testdata/gallery")).CombinedOutput()
	if err != nil {
		t.Error(err)
	}
	checkGallery(t, string(out))
}

func TestTheBrowserAndTheSoftwareAgree(t *testing.T) {
	page := browsertest.Open(t, browsertest.Serve(t, browsertest.Wasm(t, "./testdata/gallery")))
	for _, name := range sceneNames(t) { // one by one, so that a slow machine has a whole wait for each
		page.WaitForConsole("scene " + name)
	}
	page.WaitForConsole("the end")
	checkGallery(t, page.Console())
}
