package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
)

// drawImageBaseline is the simplest way to draw the bunnies with plain Ebitengine: one DrawImage for each.
type drawImageBaseline struct {
	bunnies []bunny
	screen  pack.Vec // the size of the area that they bounce in
}

// frame moves the bunnies by dt seconds, and draws them.
func (d *drawImageBaseline) frame(target, sprite *ebiten.Image, dt float64) {
	halfWidth, halfHeight := float64(sprite.Bounds().Dx())/2, float64(sprite.Bounds().Dy())/2
	var opts ebiten.DrawImageOptions
	for i := range d.bunnies {
		b := &d.bunnies[i]
		move(&b.position, &b.velocity, d.screen, dt)
		opts.GeoM.Reset()
		opts.GeoM.Translate(b.position.X-halfWidth, b.position.Y-halfHeight)
		opts.ColorScale.Reset()
		opts.ColorScale.Scale(b.tint.R, b.tint.G, b.tint.B, b.tint.A)
		target.DrawImage(sprite, &opts)
	}
}

// batchBaseline is what an expert would write by hand for this one scene: plain slices, and one DrawTriangles32 for
// all the bunnies. Indices, texture coordinates and colours are written once, so a frame only writes positions.
type batchBaseline struct {
	positions, velocities []pack.Vec
	screen                pack.Vec // the size of the area that they bounce in
	halfSize              pack.Vec // of the sprite

	vertices []ebiten.Vertex // four for each bunny, clockwise from its top left corner
	indices  []uint32        // two triangles for each bunny
}

func newBatchBaseline(bunnies []bunny, screen, spriteSize pack.Vec) *batchBaseline {
	batch := &batchBaseline{screen: screen, halfSize: spriteSize.Scale(0.5)}
	corners := [4]pack.Vec{{}, {X: spriteSize.X}, spriteSize, {Y: spriteSize.Y}}
	for _, b := range bunnies {
		batch.positions = append(batch.positions, b.position)
		batch.velocities = append(batch.velocities, b.velocity)
		first := uint32(len(batch.vertices))
		batch.indices = append(batch.indices, first, first+1, first+2, first, first+2, first+3)
		for _, corner := range corners {
			batch.vertices = append(batch.vertices, ebiten.Vertex{
				SrcX: float32(corner.X), SrcY: float32(corner.Y),
				ColorR: b.tint.R, ColorG: b.tint.G, ColorB: b.tint.B, ColorA: b.tint.A,
			})
		}
	}
	return batch
}

// frame moves the bunnies by dt seconds, and draws them.
func (b *batchBaseline) frame(target, sprite *ebiten.Image, dt float64) {
	b.update(dt)
	// The tints are opaque, so they count as premultiplied, which saves Ebitengine a multiplication for each channel.
	opts := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha}
	target.DrawTriangles32(b.vertices, b.indices, sprite, &opts)
}

// update moves each bunny and its four vertices, in one pass.
func (b *batchBaseline) update(dt float64) {
	// Local copies and slices of known length spare the loop reloads and bounds checks.
	positions, velocities := b.positions, b.velocities[:len(b.positions)]
	vertices, screen, half := b.vertices, b.screen, b.halfSize
	for i := range positions {
		position := &positions[i]
		move(position, &velocities[i], screen, dt)
		left, right := float32(position.X-half.X), float32(position.X+half.X)
		top, bottom := float32(position.Y-half.Y), float32(position.Y+half.Y)
		quad := (*[4]ebiten.Vertex)(vertices[4*i:])
		quad[0].DstX, quad[0].DstY = left, top
		quad[1].DstX, quad[1].DstY = right, top
		quad[2].DstX, quad[2].DstY = right, bottom
		quad[3].DstX, quad[3].DstY = left, bottom
	}
}
