package render

import (
	"embed"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// stockSources holds the stock shaders. Each twin below follows its file line by line.
//
//go:embed stock/*.kage
var stockSources embed.FS

func (r *Renderer) addStockShaders() {
	withSource := func(shader Shader) *Shader {
		shader.Source, _ = stockSources.ReadFile("stock/" + shader.Name + shaderExtension) // a test compiles each
		return &shader
	}
	type uniforms = map[string]Uniform
	r.shaders.enlarge = withSource(Shader{Name: "enlarge", Twin: enlargeTwin})
	r.shaders.byName = map[string]*knownShader{}
	for _, shader := range []Shader{
		{Name: "greyscale", Twin: greyscaleTwin, Defaults: uniforms{"Amount": {1}}},
		{Name: "grade", Twin: gradeTwin, Defaults: uniforms{"Brightness": {0}, "Contrast": {1}, "Saturation": {1}, "Tint": {1, 1, 1, 1}}},
		{Name: "vignette", Twin: vignetteTwin, Defaults: uniforms{"Amount": {0.6}, "Radius": {0.5}, "Color": {0, 0, 0, 1}}},
		{Name: "pixelate", Twin: pixelateTwin, Defaults: uniforms{"Size": {4}}},
		{Name: "blur", Twin: blurTwin, Passes: 2, Defaults: uniforms{"Radius": {4}}},
		{Name: "bloom", Twin: bloomTwin, Passes: 2, Defaults: uniforms{"Threshold": {0.6}, "Strength": {1}, "Radius": {12}}},
		{Name: "scanlines", Twin: scanlinesTwin, Defaults: uniforms{"Amount": {0.3}, "Size": {2}}},
	} {
		r.shaders.byName[shader.Name] = &knownShader{shader: withSource(shader), isStock: true}
	}
}

// roundingPoint is a little over a half, so that a graphics card's coarser numbers round the same way.
const roundingPoint = 0.501

func clamp01(number float64) float64 { return min(max(number, 0), 1) }

// greyOf returns the grey that looks as bright as a colour.
func greyOf(c RGBA) RGBA {
	grey := 0.299*c[0] + 0.587*c[1] + 0.114*c[2]
	return RGBA{grey, grey, grey, c[3]}
}

// clampedAt returns a function that reads image 0, and repeats its edges.
func clampedAt(in *TwinInput) func(pack.Vec) RGBA {
	size := in.Size(0)
	return func(p pack.Vec) RGBA {
		return in.At(0, pack.V(min(max(p.X, 0.5), size.X-0.5), min(max(p.Y, 0.5), size.Y-0.5)))
	}
}

// middleOf returns the middle of the pixel that a point is in.
func middleOf(p pack.Vec) pack.Vec { return pack.V(math.Floor(p.X)+0.5, math.Floor(p.Y)+0.5) }

func greyscaleTwin(in *TwinInput) Fragment {
	amount := in.Number("Amount")
	return func(_, src pack.Vec, color RGBA) RGBA {
		c := in.At(0, src).Mul(color)
		return c.Lerp(greyOf(c), amount)
	}
}

func gradeTwin(in *TwinInput) Fragment {
	brightness, contrast, saturation, tint := in.Number("Brightness"), in.Number("Contrast"), in.Number("Saturation"), in.Uniform("Tint")
	return func(_, src pack.Vec, color RGBA) RGBA {
		c := in.At(0, src).Mul(color)
		for i := range 3 {
			c[i] = (c[i]-0.5*c[3])*contrast + (0.5+brightness)*c[3]
		}
		return greyOf(c).Lerp(c, saturation).Mul(RGBA{tint[0], tint[1], tint[2], 1})
	}
}

func vignetteTwin(in *TwinInput) Fragment {
	amount, radius, edge, size := in.Number("Amount"), in.Number("Radius"), in.Uniform("Color"), in.Size(0)
	return func(_, src pack.Vec, color RGBA) RGBA {
		c := in.At(0, src).Mul(color)
		fromMiddle := pack.V(src.X/size.X-0.5, src.Y/size.Y-0.5).Len() * math.Sqrt2
		t := clamp01((fromMiddle - radius) / max(1-radius, 0.001))
		return c.Lerp(RGBA{edge[0], edge[1], edge[2], 1}.Scale(c[3]), t*t*(3-2*t)*amount)
	}
}

func pixelateTwin(in *TwinInput) Fragment {
	at := clampedAt(in)
	side := max(math.Floor(in.Number("Size")*in.Number("Scale")+roundingPoint), 1)
	middle := func(coordinate float64) float64 { return math.Floor(coordinate/side)*side + math.Floor(side/2) + 0.5 }
	return func(_, src pack.Vec, color RGBA) RGBA {
		p := middleOf(src)
		return at(pack.V(middle(p.X), middle(p.Y))).Mul(color)
	}
}

// blurOf returns a function that blurs what another reads, along this pass's axis.
func blurOf(in *TwinInput, at func(pack.Vec) RGBA) func(pack.Vec) RGBA {
	const reach = 8 // taps on each side
	var offsets [2*reach + 1]pack.Vec
	var weights [2*reach + 1]float64
	way, total := pack.V(1-in.Number("Pass"), in.Number("Pass")), 0.0
	for tap := range offsets {
		i := float64(tap - reach)
		offsets[tap] = way.Scale(math.Floor(i*in.Number("Radius")*in.Number("Scale")/reach + roundingPoint))
		weights[tap] = math.Exp(-i * i / 32)
		total += weights[tap]
	}
	return func(src pack.Vec) (sum RGBA) {
		p := middleOf(src)
		for tap := range offsets {
			sum = sum.Add(at(p.Add(offsets[tap])).Scale(weights[tap]))
		}
		return sum.Scale(1 / total)
	}
}

func blurTwin(in *TwinInput) Fragment {
	blurred := blurOf(in, clampedAt(in))
	return func(_, src pack.Vec, _ RGBA) RGBA { return blurred(src) }
}

func bloomTwin(in *TwinInput) Fragment {
	at, threshold, strength := clampedAt(in), in.Number("Threshold"), in.Number("Strength")
	if in.Number("Pass") > 0 {
		glow := blurOf(in, at)
		return func(_, src pack.Vec, _ RGBA) RGBA {
			return in.At(3, src).Add(glow(src).Mul(RGBA{strength, strength, strength, 0}))
		}
	}
	glow := blurOf(in, func(p pack.Vec) RGBA {
		c := at(p)
		return c.Scale(clamp01((max(c[0], c[1], c[2]) - threshold) / max(1-threshold, 0.001)))
	})
	return func(_, src pack.Vec, _ RGBA) RGBA { return glow(src) }
}

func scanlinesTwin(in *TwinInput) Fragment {
	light, band := 1-in.Number("Amount"), max(in.Number("Size")*in.Number("Scale"), 1)
	return func(_, src pack.Vec, color RGBA) RGBA {
		c := in.At(0, src).Mul(color)
		if _, inBand := math.Modf((math.Floor(src.Y) + 0.27) / band); inBand >= 0.5 {
			return c.Mul(RGBA{light, light, light, 1})
		}
		return c
	}
}

func enlargeTwin(in *TwinInput) Fragment {
	at, scale := clampedAt(in), in.Number("Scale")
	return func(_, src pack.Vec, _ RGBA) RGBA {
		x, y := math.Floor(src.X+0.5), math.Floor(src.Y+0.5)
		rightShare, lowerShare := clamp01((src.X-x)*scale+0.5), clamp01((src.Y-y)*scale+0.5)
		upper := at(pack.V(x-0.5, y-0.5)).Lerp(at(pack.V(x+0.5, y-0.5)), rightShare)
		lower := at(pack.V(x-0.5, y+0.5)).Lerp(at(pack.V(x+0.5, y+0.5)), rightShare)
		return upper.Lerp(lower, lowerShare)
	}
}
