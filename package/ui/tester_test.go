package ui_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/ui"
)

func TestAPressThatChangesTheSceneEndsInThatScene(t *testing.T) {
	t.Parallel()
	eachDevice(t, func(t *testing.T, g *enginetest.Game, user *ui.Tester, box ui.Box) {
		g.AddScene("next", func(*pack.Host) error { return nil })
		g.Spawn(box.Of(ui.Button{Label: "Play"}.OnPress(func() { g.Report(g.Go("next")) })))
		user.Press("Play")
		if g.Scene() != "next" {
			t.Errorf("the scene is %q", g.Scene())
		}
	})
}

func TestATesterReadsADialogueAndChoosesHoweverMuchIsLeftToType(t *testing.T) {
	t.Parallel()
	eachDevice(t, func(t *testing.T, g *enginetest.Game, user *ui.Tester, _ ui.Box) {
		d := newDiary(g.Host)
		for length := 1; length <= 6; length++ { // one of these ends in the very frame of a press
			lines := []ui.Line{{Text: "Good evening."}, {Text: strings.Repeat("?", length)}}
			g.Spawn(ui.Dialogue{Lines: lines, Choices: []string{"Yes", "No"}, Speed: 60}.OnClose(note[int](d)))
			user.Read()
			user.Press("No")
			d.want(t, "1")
		}
		g.Spawn(ui.Dialogue{Lines: []ui.Line{{Text: "So."}, {Text: "Good night."}}}.OnClose(note[int](d)))
		user.Read()
		d.want(t, "-1")
	})
}
