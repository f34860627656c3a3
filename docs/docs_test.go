// Package docs_test checks the manual: its code and its links.
package docs_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

var (
	block = regexp.MustCompile("(?ms)^(?:<!-- (from|file) (\\S+) -->\n)?```(\\w*)\n(.*?)^```$")
	link  = regexp.MustCompile(`\]\(([^()#:]*[./][^()#:]*)[)#]`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func eachPage(t *testing.T, check func(t *testing.T, path, page string)) {
	t.Helper()
	for _, pattern := range []string{"../*.md", "*.md"} {
		pages, err := filepath.Glob(pattern)
		if err != nil || len(pages) == 0 {
			t.Fatalf("no pages match %s: %v", pattern, err)
		}
		for _, page := range pages {
			t.Run(filepath.Base(page), func(t *testing.T) { check(t, page, read(t, page)) })
		}
	}
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestCodeIsQuotedOrRun(t *testing.T) {
	t.Parallel()
	eachPage(t, func(t *testing.T, _, page string) {
		project := fstest.MapFS{}
		for _, parts := range block.FindAllStringSubmatch(page, -1) {
			switch how, path, language, code := parts[1], parts[2], parts[3], parts[4]; {
			case how == "file":
				project[path] = &fstest.MapFile{Data: []byte(code)}
			case how == "from" && !strings.Contains(squeeze(read(t, filepath.Join("..", path))), squeeze(code)):
				t.Errorf("this is not in %s:\n%s", path, code)
			case how == "" && language == "json" && !json.Valid([]byte(code)):
				t.Errorf("this is not JSON:\n%s", code)
			case how == "" && strings.Contains(" go lua js ts ", " "+language+" "):
				t.Errorf("nothing checks this block:\n%s", code)
			}
		}
		if len(project) > 0 {
			optIn := jengine.WithPackages(rigid.New(), text.New(), ui.New())
			g := enginetest.Start(t, jengine.WithProject(project), jengine.WithScripts(lua.New(), js.New()), optIn)
			if g.Frames(600); g.World().Len() == 0 {
				t.Error("the page's project made no entity")
			}
		}
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	eachPage(t, func(t *testing.T, path, page string) {
		for _, parts := range link.FindAllStringSubmatch(block.ReplaceAllString(page, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), parts[1])); err != nil {
				t.Error(err)
			}
		}
	})
}
