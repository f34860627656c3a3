package render_test

import (
	"fmt"
	"math"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

const heatSource = `//kage:unit pixels

package main

var Time float
var Strength float

func Fragment(dstPos vec4, srcPos vec2, color vec4) vec4 {
	row := srcPos.y - imageSrc0Origin().y
	return imageSrc0At(srcPos+vec2(sin(row/6+Time*8)*Strength, 0)) * color
}
`

// A twin lets a screenshot show a shader with no graphics card.
func ExampleRenderer_AddShader() {
	addHeat := func(h *pack.Host) error {
		heat := render.Shader{Name: "shaders/heat.kage", Twin: func(in *render.TwinInput) render.Fragment {
			time, strength := in.Number("Time"), in.Number("Strength")
			return func(_, src pack.Vec, color render.RGBA) render.RGBA {
				src.X += math.Sin(src.Y/6+time*8) * strength
				return in.At(0, src).Mul(color)
			}
		}}
		return render.From(h).AddShader(heat)
	}
	project := fstest.MapFS{"assets/shaders/heat.kage": {Data: []byte(heatSource)}}
	eng, err := jengine.New(jengine.WithProject(project), jengine.WithSize(40, 20), jengine.WithPackages(pack.Func(addHeat)))
	if err != nil {
		panic(err)
	}
	defer eng.Close()
	h := eng.Host()
	h.Spawn(transform.At(20, 10), render.Rect{Size: pack.V(2, 20)})
	h.Spawn(render.Effect{Name: "shaders/heat.kage", On: render.OnFrame, Uniforms: map[string]render.Uniform{"Strength": {5}}})
	h.Step(pack.FixedStep)

	picture := render.From(h).Screenshot()
	fmt.Println("bent to the left:", picture.RGBAAt(15, 9).R == 255 && picture.RGBAAt(20, 9).R < 255)
	// Output: bent to the left: true
}
