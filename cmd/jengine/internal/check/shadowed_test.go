package check_test

import (
	"strings"
	"testing"
)

func TestAGamesOwnComponentMayHaveAKeyOfJengines(t *testing.T) {
	t.Parallel()
	const isOwn = `warning: scenes/main.scene:1:…entity "A": the component "KEY" is the game's own, in Go`
	for name, c := range map[string]struct{ key, packages, components, want string }{
		"an opt-in's, with other fields":  {"light", "", `"transform": {}, "light": {"on": true}`, isOwn},
		"with a field of another type":    {"label", `{"name": "cool-fx"}`, `"transform": {}, "label": {"size": "big"}`, isOwn},
		"without what jengine's requires": {"light", "", `"light": {}`, isOwn},
		"one that happens to fit":         {"light", "", `"transform": {}, "light": {}`, ""},
		"a built-in's that gives way":     {"clip", "", `"transform": {}, "clip": {"bullets": 6}`, isOwn},
		"one that a later check looks at": {"mask", "", `"transform": {}, "mask": {}`, ""},
		"another key is still checked":    {"light", "", `"transform": {"postion": [1, 2]}`, "fault: …postion"},
		"and so is a listed package's":    {"light", `{"name": "jengine-light"}`, `"transform": {}, "light": {"on": true}`, `fault: …"on"`},
	} {
		files := folder{
			"project.jengine": `{"packages": [` + c.packages + `]}`,
			"fx/fx.go":        strings.ReplaceAll(ownPackage, "sparkle", c.key),
			mainScene:         `{"entities": [{"name": "A", "components": {` + c.components + `}}]}`,
		}
		var want []string
		if c.want != "" {
			want = []string{strings.ReplaceAll(c.want, "KEY", c.key)}
		}
		t.Run(name, func(t *testing.T) { wantFindings(t, files.embedding(whole).write(t), want...) })
	}
}
