//go:build e2e

package inspector_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

// wagPackage has a component with a field of each kind. Its update shows that it sees what the page writes.
const wagPackage = `return function(k)
	k.component("wag", { doc = "Wags the tail.", requires = { "transform" },
		defaults = { speed = 2, happy = true, word = "woof", fur = "#c98a4b", tip = { x = 0, y = 4 }, tricks = { "sit" } },
		update = function(e, wag) wag.said = wag.word .. " " .. wag.speed .. " " .. tostring(wag.happy) .. " " .. wag.fur end })
end`

func aScriptsComponentCanBeAddedAndEdited(t *testing.T, s session) {
	t.Helper()
	const field = "[data-component=wag] [data-field="
	hero := s.pick("Hero")
	s.click("#detail .menu > button")
	s.click("#detail .list [value=wag]")
	s.value(field+"speed] input", "2")
	s.enter(field+"speed] input", "7")
	s.begin(field+"word] textarea", "yap")
	s.enter(field+"fur] .mono", "#ff00ff")
	s.click(field + "happy] input")
	s.game("the edits in the package's update", func(h *pack.Host) bool {
		said, _ := h.Field(hero, "wag", "said")
		return said == "yap 7 false #ff00ff"
	})
	s.polls()
	s.picture(t, "script-component")
	s.click("[data-component=wag] summary button")
	s.game("the component removed", func(h *pack.Host) bool {
		has, _ := h.Registry().Call("Entity.has", hero, "wag")
		return has == false
	})
}
