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
		`{"scene": "main", "mode": "rollback", "seats": 2}`:                     "",
		`{"scene": "arena"}`:                                                    `warning: project.jengine:1`,
	} {
		got := findings(map[string]string{
			"project.jengine":          `{"packages": [{"name": "jengine-server"}], "settings": {"rooms": {"duel": ` + kind + `}}}`,
			"assets/scenes/main.scene": `{"entities": []}`,
		})
		if !strings.Contains(got, want) || strings.Count(got, "fault:")+strings.Count(got, "warning:") != min(len(want), 1) {
			t.Errorf("for %s, want only %q, and it found:\n%s", kind, want, got)
		}
	}
}

func TestAGamesOwnSettingNamedRoomsIsNoFault(t *testing.T) {
	t.Parallel()
	for _, rooms := range []string{`12`, `["hall"]`, `{"hall": {"width": 3}}`, `{"great hall": {"scene": "main"}}`} {
		got := findings(map[string]string{
			"project.jengine":          `{"packages": [{"name": "dungeon"}], "settings": {"rooms": ` + rooms + `}}`,
			"assets/scenes/main.scene": `{"entities": []}`,
		})
		if strings.Contains(got, "fault:") || !strings.Contains(got, "warning: if settings.rooms is for a server") {
			t.Errorf("for %s it found:\n%s", rooms, got)
		}
	}
}

func TestAProjectMayLeaveAllItsRoomsToGo(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{"project.jengine": `{"packages": [{"name": "jengine-server"}], "settings": {"rooms": {}}}`})
	if got != "" {
		t.Errorf("it found:\n%s", got)
	}
}

func TestARoomWithAComponentInGoHidesNoOthersFault(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{
		"project.jengine": `{"packages": [{"name": "jengine-server"}, {"name": "ships"}], "settings": {"rooms": {
			"arena": {"scene": "main", "precision": {"ship.fuel": 1}}, "duel": {"scene": "scenes/gone.scene"}}}}`,
		"assets/scenes/main.scene": `{"entities": [{"components": {"ship": {}}}]}`,
	})
	if !strings.Contains(got, `fault: the room "duel": unknown scene`) || strings.Count(got, "fault:") != 1 {
		t.Errorf("it found:\n%s", got)
	}
}
