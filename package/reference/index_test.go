package reference_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

// toys returns three libraries, to go beside the package kites, and an outline.
func toys(outline string) map[string]string {
	return map[string]string{
		"docs/packages.json": outline,
		"ball/ball.go":       "// Package ball rolls.\npackage ball",
		"twine/twine.go":     "// Package twine holds.\npackage twine\n\n// Knot ties it.\nfunc Knot() {}",
		"yoyo/yoyo.go":       "// Package yoyo spins.\npackage yoyo",
	}
}

func TestAnOutlineGroupsTheIndexAndJoinsPages(t *testing.T) {
	t.Parallel()
	pages, err := generate(t, toys(`{"intro": "See *this*.", "groups": [
		{"title": "In *hand*", "pages": ["yoyo"]}, {"title": "In the air", "pages": ["kites twine"]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if files := slices.Sorted(maps.Keys(pages)); !slices.Equal(files, []string{"README.md", "ball.md", "kites.md", "yoyo.md"}) {
		t.Errorf("the pages are %v", files)
	}
	const heading = "\n\n| Package | Name in an engine | What it is |\n|---|---|---|\n"
	index := "# Packages\n\nSee *this*.\n\n" +
		`## In \*hand\*` + heading + "| [yoyo](yoyo.md) |  | Package yoyo spins. |\n\n" +
		"## In the air" + heading + "| [kites](kites.md) | `kites` | Kites. |\n| [twine](kites.md#twine) |  | Package twine holds. |\n\n" +
		"## Others" + heading + "| [ball](ball.md) |  | Package ball rolls. |\n"
	if !strings.HasSuffix(pages["README.md"], index) {
		t.Errorf("got:\n%s\nwant:\n%s", pages["README.md"], index)
	}
	for _, want := range []string{
		"It needs wind.",
		"\n\n# twine\n\n- Import: `example.com/toys/twine`\n\nPackage twine holds.\n", "`Knot()` ties it.",
	} {
		if !strings.Contains(pages["kites.md"], want) {
			t.Errorf("no %q in:\n%s", want, pages["kites.md"])
		}
	}
}

func TestAMistakeInTheOutlineIsPlaced(t *testing.T) {
	t.Parallel()
	for outline, want := range map[string]string{
		`{"groups": [{"pages": ["ball", "yoyo kite"]}]}`: `docs/packages.json:1:32: "kite" is no package`,
		`{"groups": [{"pages": ["ball", "yoyo ball"]}]}`: `"ball" is no package, or is listed twice`,
		`{"grups": []}`:  `did you mean "groups"?`,
		`{"version": 2}`: "only version 1 is known, and this is 2",
		`{`:              "docs/packages.json:1:",
	} {
		_, err := generate(t, toys(outline))
		enginetest.Contains(t, err, want)
	}
}
