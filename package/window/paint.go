package window

import (
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// painter draws the renderer's picture, with one call for each of its draws.
type painter struct {
	renderer *render.Renderer
	textures textures
	programs programs
	white    *ebiten.Image   // stands in for the texture of a run that has none
	blank    *ebiten.Image   // stands in for an image that a shader is not given
	vertices []ebiten.Vertex // a buffer that is reused for each run
}

func newPainter(h *pack.Host) painter {
	return painter{renderer: render.From(h), textures: newTextures(h), programs: newPrograms(h)}
}

func (p *painter) paint(screen *ebiten.Image) {
	if p.white == nil {
		p.white = ebiten.NewImage(1+2*border, 1+2*border)
		p.white.Fill(color.White)
		p.blank = ebiten.NewImage(1, 1)
	}
	p.textures.nextFrame()
	passes := p.renderer.Picture().Passes
	for i := range passes {
		pass, target := &passes[i], screen
		if pass.Target != nil {
			target = p.textures.surfaceFor(pass.Target)
		}
		if target == nil {
			continue
		}
		if !pass.Clear.Empty() {
			partOf(target, pass.Clear).Fill(&pass.Background) // a pointer, because boxing the colour would allocate
		}
		for i := range pass.Calls {
			p.draw(target, &pass.Calls[i])
		}
	}
}

// partOf returns a part of an image.
func partOf(img *ebiten.Image, part image.Rectangle) *ebiten.Image {
	if part == img.Bounds() {
		return img
	}
	sub, _ := img.SubImage(part).(*ebiten.Image)
	return sub
}

func (p *painter) draw(target *ebiten.Image, draw *render.DrawCall) {
	source, inset := p.white, border
	if draw.Texture != nil {
		source, inset = p.textures.imageOf(draw.Texture)
	}
	if source == nil {
		return
	}
	vertices := p.convertVertices(draw.Vertices, float32(inset))
	if shading := draw.Shading; shading != nil {
		if program := p.programs.programFor(shading.Shader); program != nil {
			opts := ebiten.DrawTrianglesShaderOptions{Blend: blendOf(draw.Blend), Uniforms: p.programs.uniformsFor(program, shading)}
			opts.Images[0] = partOf(source, shading.Source.Add(image.Pt(inset, inset)))
			p.setExtraImages(opts.Images[1:], shading)
			target.DrawTrianglesShader32(vertices, draw.Indices, program.shader, &opts)
			return
		}
	}
	opts := ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true, Blend: blendOf(draw.Blend),
	}
	if draw.Texture != nil && draw.Texture.Smooth {
		opts.Filter = ebiten.FilterLinear
	}
	target.DrawTriangles32(vertices, draw.Indices, source, &opts)
}

// setExtraImages leaves none unset. A shader would read whatever an earlier draw had left there, and a browser drops the whole
// draw if that is its target.
func (p *painter) setExtraImages(images []*ebiten.Image, shading *render.Shading) {
	for i := range shading.Images {
		images[i] = p.blank
		extra := &shading.Images[i]
		if extra.Texture == nil {
			continue
		}
		if img, inset := p.textures.imageOf(extra.Texture); img != nil {
			images[i] = partOf(img, extra.Source.Add(image.Pt(inset, inset)))
		}
	}
}

// blendOf returns a blend in Ebitengine's form.
func blendOf(blend render.Blend) ebiten.Blend {
	factors := func(source, destination ebiten.BlendFactor) ebiten.Blend {
		return ebiten.Blend{
			BlendFactorSourceRGB: source, BlendFactorSourceAlpha: source,
			BlendFactorDestinationRGB: destination, BlendFactorDestinationAlpha: destination,
		}
	}
	switch blend {
	case render.BlendMultiply:
		return factors(ebiten.BlendFactorDestinationColor, ebiten.BlendFactorOneMinusSourceAlpha)
	case render.BlendScreen:
		return factors(ebiten.BlendFactorOne, ebiten.BlendFactorOneMinusSourceColor)
	case render.BlendErase:
		return ebiten.BlendDestinationOut
	case render.BlendKeep:
		return ebiten.BlendDestinationIn
	default:
		return ebiten.BlendSourceOver
	}
}

// convertVertices returns vertices in Ebitengine's form, for a texture that is inset in its image. The result is good until
// the next call.
func (p *painter) convertVertices(vertices []render.Vertex, inset float32) []ebiten.Vertex {
	p.vertices = slices.Grow(p.vertices[:0], len(vertices))[:len(vertices)]
	out := p.vertices[:len(vertices)] // with its length known, the loop needs no bounds check
	for i := range vertices {
		from, to := &vertices[i], &out[i]
		to.DstX, to.DstY = from.X, from.Y
		to.SrcX, to.SrcY = from.U+inset, from.V+inset
		to.ColorR, to.ColorG, to.ColorB, to.ColorA = from.R, from.G, from.B, from.A
	}
	return out
}
