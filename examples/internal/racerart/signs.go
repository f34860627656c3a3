package main

import (
	"image"
	"log"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// text writes in bold italics, centred on cx. Size is in pixels.
func (c *canvas) text(words string, cx, baseline, size float64, s shader) {
	parsed, err := opentype.Parse(gobolditalic.TTF)
	if err != nil {
		log.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		log.Fatal(err)
	}
	mask := image.NewAlpha(c.Rect)
	// Large text is drawn several times, each a pixel further right, to thicken it.
	for shift := range 1 + int(size/22) {
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(int(cx)+shift-int(size/20), int(baseline))}
		pen.Dot.X -= pen.MeasureString(words) / 2
		pen.DrawString(words)
	}
	c.fill(s.where(func(x, y float64) bool { return mask.AlphaAt(int(x), int(y)).A > 120 }))
}

// shadowedText writes text of one colour over a drop shadow.
func (c *canvas) shadowedText(words string, cx, baseline, size float64, hex uint32) {
	c.text(words, cx+2, baseline+2, size, flat(0x1a1030))
	c.text(words, cx, baseline, size, flat(hex))
}

// logo paints a game's title as two words in solid letters. The colours run down their faces.
func logo(first, second string, colors ramp) *canvas {
	c := newCanvas(400, 136)
	for i, word := range []string{first, second} {
		cx, baseline := 178+52*float64(i), 64+60*float64(i)
		for depth := 6.0; depth > 0; depth-- { // the sides of the letters
			c.text(word, cx+depth, baseline+depth, 74, flat(0x2a1055))
		}
		c.text(word, cx, baseline-1, 74, flat(0xffffff))
		c.text(word, cx, baseline, 74, func(_, y float64) pack.Color { return colors.gradient((y - baseline + 54) / 56) })
	}
	return c.outline(0x2a1055).outline(0x2a1055).outline(0xffffff)
}

// billboard paints an advertisement with a big line of text and a small one.
func billboard(big, small string, background ramp) *canvas {
	c := newCanvas(160, 128)
	for _, x := range []float64{28, 132} { // the posts
		c.rect(x-4, 84, 8, 44, steel.cylinder(x, 4))
	}
	c.line(30, 90, 130, 120, 1, 1, flat(steel[1]))
	c.line(130, 90, 30, 120, 1, 1, flat(steel[1]))
	c.rect(0, 0, 160, 88, flat(0xfff6e4))
	c.rect(4, 4, 152, 80, func(_, y float64) pack.Color { return background.gradient(y / 84) })
	c.rect(4, 56, 152, 28, flat(0xffd23f).where(func(x, y float64) bool { return y > 60+3*math.Sin(x/11) }))
	c.shadowedText(big, 80, 46, 38, 0xffffff)
	c.text(small, 80, 80, 16, flat(0x2a1055))
	return c
}

// chevron paints the striped board that warns of a bend.
func chevron() *canvas {
	c := newCanvas(72, 80)
	c.rect(14, 44, 5, 36, steel.cylinder(16, 3))
	c.rect(53, 44, 5, 36, steel.cylinder(55, 3))
	c.rect(0, 0, 72, 48, flat(0x1c1a28))
	c.rect(3, 3, 66, 42, flat(0xffd21f).where(func(x, y float64) bool { return inOddBand(x+math.Abs(y-24)*0.8-2, 16) }))
	return c
}

// forkSign paints the sign that stands where the road divides.
func forkSign() *canvas {
	c := newCanvas(112, 128)
	c.rect(20, 60, 7, 50, steel.cylinder(23, 4))
	c.rect(85, 60, 7, 50, steel.cylinder(88, 4))
	c.rect(0, 0, 112, 68, flat(0xffffff))
	c.rect(3, 3, 106, 62, flat(0x0f7f52))
	for _, side := range []float64{-1, 1} { // the arrows
		c.line(56, 56, 56, 44, 5, 5, flat(0xffffff))
		c.line(56, 44, 56+side*28, 24, 5, 5, flat(0xffffff))
		c.polygon(flat(0xffffff), 56+side*45, 11, 56+side*17, 12, 56+side*35, 38)
	}
	// The striped barrier at its foot.
	c.rect(4, 104, 104, 24, flat(0x1c1a28))
	c.rect(4, 104, 104, 24, flat(0xffd21f).where(func(x, y float64) bool { return inOddBand(math.Abs(x-56)+y, 10) }))
	return c
}

// gate paints a banner across the road, with some words on cloth of a colour.
func gate(words string, hex uint32) *canvas {
	c := newCanvas(416, 168)
	cloth := shades(hex)
	for _, x := range []float64{12, 404} { // two lattice towers
		for y := 20.0; y < 150; y += 16 {
			c.line(x-8, y, x+8, y+8, 1, 1, flat(steel[2]))
			c.line(x+8, y+8, x-8, y+16, 1, 1, flat(steel[1]))
		}
		c.rect(x-11, 14, 4, 154, steel.cylinder(x-9, 2))
		c.rect(x+7, 14, 4, 154, steel.cylinder(x+9, 2))
		c.rect(x-12, 148, 24, 20, stripes(5, redPaint.cylinder(x, 16), plaster.cylinder(x, 16)))
	}
	for i := range 11 { // pennants
		x := 6 + 39*float64(i)
		c.rect(x, 0, 1.5, 18, flat(steel[3]))
		c.polygon(flat([]uint32{0xffd21f, 0xff4f6a, 0x35d0f0}[i%3]), x+1, 0, x+18, 5, x+1, 10)
	}
	// The banner, chequered at both ends.
	c.rect(0, 16, 416, 52, flat(0xffffff))
	c.rect(0, 18, 416, 48, flat(0x1c1a28).where(func(x, y float64) bool { return inOddBand(x, 12) != inOddBand(y-18, 12) }))
	c.rect(60, 18, 296, 48, func(_, y float64) pack.Color { return cloth[1:].gradient(1 - (y-18)/48) })
	c.shadowedText(words, 208, 56, 39, 0xffffff)
	return c
}
