package plaindata_test

import (
	"testing"

	"github.com/jengine-go/jengine/script/plaindata"
)

func TestAHintPrefersASlipAndThenTheNameInFull(t *testing.T) {
	t.Parallel()
	names := []string{"c", "ease", "escape", "move_towards", "move_to", "speed", "speeds_by_gear", "up", "update_all"}
	for wrong, want := range map[string]string{
		"esc":      `; did you mean "escape"?`,
		"ESC":      `; did you mean "escape"?`,
		"move":     `; did you mean "move_to"?`,
		"speeds":   `; did you mean "speed"?`,
		"es":       `; did you mean "c"?`,
		"zzzzzzup": `; the nearest is "up"`,
	} {
		if got := plaindata.Hint(wrong, names); got != want {
			t.Errorf("for %q the hint is %q, want %q", wrong, got, want)
		}
	}
}
