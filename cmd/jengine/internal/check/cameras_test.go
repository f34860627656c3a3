package check_test

import (
	"strings"
	"testing"
)

func TestACameraThatFollowsNobodyIsWarnedOf(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{
		"project.jengine":            `{}`,
		"assets/prefabs/boss.prefab": `{"name": "Boss"}`,
		"assets/scenes/main.scene": `{"entities": [
			{"components": {"camera": {"follow": "hero"}}}, {"components": {"viewport": {"follow": "Nobody"}}},
			{"components": {"viewport": {"follow": "Hero"}}}, {"components": {"viewport": {"follow": "Boss"}}}, {"name": "Hero"}]}`,
	})
	for _, want := range []string{`camera.follow: no entity is named "hero"`, `"Hero"`, `viewport.follow: no entity is named "Nobody"`} {
		if !strings.Contains(got, want) || strings.Count(got, "warning: scenes/main.scene") != 2 {
			t.Errorf("want two warnings, with %s, and it found:\n%s", want, got)
		}
	}
}
