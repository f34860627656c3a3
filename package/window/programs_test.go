package window

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/render"
)

func TestTwoEnginesCopiesOfAShaderShareOneProgram(t *testing.T) {
	const source = "//kage:unit pixels\npackage main\nfunc Fragment(at vec4, from vec2, color vec4) vec4 { return color }\n"
	ps := newPrograms(enginetest.Start(t).Host)
	programOf := func(source string) *program {
		return ps.programFor(&render.Shader{Name: "tint", Source: []byte(source)})
	}
	first := programOf(source)
	if programOf(source) != first || programOf(source+"// edited") == first {
		t.Error("a copy is compiled again, or an edit is not")
	}
}
