package check_test

import (
	"strings"
	"testing"
)

func TestRoomsAreCheckedAsAServerWould(t *testing.T) {
	t.Parallel()
	for kind, want := range map[string]string{
		`{"scene": "scenes/main.scene"}`:                                        "",
		`{"scene": "scenes/gone.scene"}`:                                        `fault: the room "duel": `,
		`{"scene": "scenes/main.scene", "patch_rate": 7}`:                       "patch_rate",
		`{"scene": "scenes/main.scene", "precision": {"transform.postion": 1}}`: "transform.postion",
		`{"scene": "arena"}`:                                                    `warning: project.jengine:1`,
	} {
		got := findings(map[string]string{
			"project.jengine":          `{"settings": {"rooms": {"duel": ` + kind + `}}}`,
			"assets/scenes/main.scene": `{"entities": []}`,
		})
		if !strings.Contains(got, want) || strings.Count(got, "fault:")+strings.Count(got, "warning:") != min(len(want), 1) {
			t.Errorf("for %s, want only %q, and it found:\n%s", kind, want, got)
		}
	}
}
