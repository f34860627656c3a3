package window_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/window"
)

const goodShader = `//kage:unit pixels
package main

var Tint vec3
var Points [4]vec2

func Fragment(dstPos vec4, srcPos vec2, color vec4) vec4 {
	return vec4(Tint, Points[0].x)
}
`

func TestAShadersMistakeNamesItsLine(t *testing.T) {
	t.Parallel()
	check := func(source string, uniforms map[string]render.Uniform) error {
		return window.CheckShader(&render.Shader{Name: "fx/a.kage", Source: []byte(source)}, uniforms)
	}
	if err := check(strings.ReplaceAll(goodShader, "\n", "\r\n"), map[string]render.Uniform{"Tint": {1, 1, 1, 1}, "Points": {1, 2}}); err != nil {
		t.Error(err)
	}
	for _, c := range [][3]string{
		{"//kage:unit pixels", "", "fx/a.kage:1:1: a shader must start"},
		{"vec4(Tint,", "vec4(Tnit,", "fx/a.kage:8:"},
		{"return vec4(", "return vec4((", "fx/a.kage:8:"},
		{"Tint vec3", "Tint = 1", "fx/a.kage:4:5: a uniform needs a type"},
		{"[4]", "[9999]", "fx/a.kage:5:5: an array's length"},
		{"[4]vec2", "[64]mat4", "fx/a.kage:5:5: a shader's uniforms hold at most 256"},
		{"Points[0].x)", "a())\n}\nfunc a() float { return b() }\nfunc b() float {\nreturn a()", "fx/a.kage:12:8: a calls itself"},
		{"Fragment", "Main", "fx/a.kage: fragment shader entry point"},
	} {
		enginetest.Contains(t, check(strings.Replace(goodShader, c[0], c[1], 1), nil), c[2])
	}
	enginetest.Contains(t, check(goodShader, map[string]render.Uniform{"tint": {1}}), `no uniform "tint"`, "Tint")
	enginetest.Contains(t, check(goodShader, map[string]render.Uniform{"Tint": {1}}), "fx/a.kage:4:5", "given 1 numbers, and takes 3")
	inOctal := strings.Replace(goodShader, "[4]", "[010]", 1)
	enginetest.Contains(t, check(inOctal, map[string]render.Uniform{"Points": make(render.Uniform, 20)}), "takes 16")
}

func TestEveryStockShaderCompiles(t *testing.T) {
	t.Parallel()
	r := render.From(enginetest.Start(t).Host)
	for name := range strings.FieldsSeq("greyscale grade vignette pixelate blur bloom scanlines") {
		shader, err := r.Shader(name)
		if err == nil {
			err = window.CheckShader(shader, nil)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func FuzzCheckShader(f *testing.F) {
	f.Add(goodShader)
	f.Fuzz(func(t *testing.T, source string) {
		err := window.CheckShader(&render.Shader{Name: "a.kage", Source: []byte(source)}, nil)
		if err != nil && !strings.Contains(err.Error(), ":") {
			t.Errorf("the error has no place: %v", err)
		}
	})
}
