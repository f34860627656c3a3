package gameplay_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/lua"
)

// juggler is a script that starts timers and tweens, cancels them by their ids, and shows those ids in its transform.
func juggler() enginetest.Story {
	const source = `
		local timer, tween
		function init(e)
			Timer.every(0.2, function()
				Timer.cancel(timer)
				Tween.cancel(tween)
				timer = Timer.after(0.3, function() error("the timer was cancelled") end)
				tween = Tween.value(0, 90, 0.3, function(angle) Entity.set(e, "transform", "rotation", angle) end)
				Tween.move_to(e, timer, tween, 0.1)
			end)
		end`
	scene := func(h *pack.Host) error {
		components := map[string]any{"transform": nil, "script": map[string]any{"path": "juggler.lua"}}
		_, err := h.SpawnData(map[string]any{"components": components})
		return err
	}
	files := enginetest.Assets(map[string]string{"juggler.lua": source})
	return enginetest.Story{Scene: scene, Frames: 60, Options: []jengine.Option{files, jengine.WithScripts(lua.New())}}
}

func TestAScriptsTimersAndTweensPassTheSyncTest(t *testing.T) { juggler().CheckSync(t) }

func TestAScriptsTimersAndTweensRewind(t *testing.T) { juggler().CheckRewinds(t) }
