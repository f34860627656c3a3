package check_test

import (
	"strings"
	"testing"
)

func TestShadersAreCompiledAndTheirUniformsChecked(t *testing.T) {
	t.Parallel()
	const start = "//kage:unit pixels\npackage main\nvar Glow float\nfunc Fragment(dst vec4, src vec2, color vec4) vec4 {\n"
	got := findings(map[string]string{
		"project.jengine":          `{}`,
		"assets/fx/good.kage":      start + "return color * Glow\n}",
		"assets/fx/bad.kage":       start + "return colour\n}",
		"assets/scenes/main.scene": `{"entities": [{"components": {"shader": {"name": "fx/good.kage", "uniforms": {"Glov": 1}}}}]}`,
		"assets/scenes/bare.scene": `{"entities": [{"components": {"transform": {}, "mask": {}}},
			{"components": {"shader": {"name": "blur", "on": "frame"}}}, {"components": {"transform": {}, "circle": {}, "mask": {}}}]}`,
	})
	if strings.Count(got, "its mask has no shape") != 1 || strings.Count(got, "its shader has nothing to draw") != 1 {
		t.Errorf("it found:\n%s", got)
	}
	if !strings.Contains(got, "fault: fx/bad.kage:5:8") || !strings.Contains(got, `fx/good.kage has no uniform "Glov"`) {
		t.Errorf("it found:\n%s", got)
	}
}
