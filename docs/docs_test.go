// Package docs_test checks the manual: its code and its links.
package docs_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
	// link captures a link's path, which is empty for its own page, and the heading that it leads to.
	link        = regexp.MustCompile(`\]\(([^()#: ]*[./][^()#: ]*)?(?:#([\w-]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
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
	for _, pattern := range []string{"../*.md", "../examples/*.md", "*.md", "packages/*.md"} {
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

// hasAnchor reports whether a page has a heading that GitHub gives an anchor's name to.
func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(page, -1), func(parts []string) bool {
		words := notInAnchor.ReplaceAllString(strings.ToLower(parts[1]), "")
		return strings.ReplaceAll(words, " ", "-") == anchor
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	eachPage(t, func(t *testing.T, path, page string) {
		prose := codeSpan.ReplaceAllString(block.ReplaceAllString(page, ""), "")
		for _, parts := range link.FindAllStringSubmatch(prose, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(parts[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if anchor := parts[2]; anchor != "" && !hasAnchor(read(t, target), anchor) {
				t.Errorf("%s has no heading #%s", target, anchor)
			}
		}
	})
}
