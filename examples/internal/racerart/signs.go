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

// text writes heavy capitals, centred on cx and standing on foot.
func (c *canvas) text(words string, cx, foot, size float64, p paint) {
	parsed, err := opentype.Parse(gobolditalic.TTF)
	if err != nil {
		log.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		log.Fatal(err)
	}
	mask := image.NewAlpha(c.Rect)
	for thicker := range 1 + int(size/22) {
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(int(cx)+thicker-int(size/20), int(foot))}
		pen.Dot.X -= pen.MeasureString(words) / 2
		pen.DrawString(words)
	}
	c.all(p.where(func(x, y float64) bool { return mask.AlphaAt(int(x), int(y)).A > 120 }))
}

func (c *canvas) shadowedText(words string, cx, foot, size float64, hex uint32) {
	c.text(words, cx+2, foot+2, size, flat(0x1a1030))
	c.text(words, cx, foot, size, flat(hex))
}

func logo(first, second string, chrome ramp) *canvas {
	c := newCanvas(400, 136)
	for i, word := range []string{first, second} {
		cx, foot := 178+52*float64(i), 64+60*float64(i)
		for depth := 6.0; depth > 0; depth-- {
			c.text(word, cx+depth, foot+depth, 74, flat(0x2a1055))
		}
		c.text(word, cx, foot-1, 74, flat(0xffffff))
		c.text(word, cx, foot, 74, func(_, y float64) pack.Color { return chrome.smooth((y - foot + 54) / 56) })
	}
	return c.outlined(0x2a1055).outlined(0x2a1055).outlined(0xffffff)
}

func billboard(big, small string, ground ramp) *canvas {
	c := newCanvas(160, 128)
	for _, x := range []float64{28, 132} {
		c.rect(x-4, 84, 8, 44, steel.round(x, 4))
	}
	c.line(30, 90, 130, 120, 1, 1, flat(steel[1]))
	c.line(130, 90, 30, 120, 1, 1, flat(steel[1]))
	c.rect(0, 0, 160, 88, flat(0xfff6e4))
	c.rect(4, 4, 152, 80, func(_, y float64) pack.Color { return ground.smooth(y / 84) })
	c.rect(4, 56, 152, 28, flat(0xffd23f).where(func(x, y float64) bool { return y > 60+3*math.Sin(x/11) }))
	c.shadowedText(big, 80, 46, 38, 0xffffff)
	c.text(small, 80, 80, 16, flat(0x2a1055))
	return c
}

func chevron() *canvas {
	c := newCanvas(72, 80)
	c.rect(14, 44, 5, 36, steel.round(16, 3))
	c.rect(53, 44, 5, 36, steel.round(55, 3))
	c.rect(0, 0, 72, 48, flat(0x1c1a28))
	c.rect(3, 3, 66, 42, flat(0xffd21f).where(func(x, y float64) bool { return odd(x+math.Abs(y-24)*0.8-2, 16) }))
	return c
}

func forkSign() *canvas {
	c := newCanvas(112, 128)
	c.rect(20, 60, 7, 50, steel.round(23, 4))
	c.rect(85, 60, 7, 50, steel.round(88, 4))
	c.rect(0, 0, 112, 68, flat(0xffffff))
	c.rect(3, 3, 106, 62, flat(0x0f7f52))
	for _, side := range []float64{-1, 1} {
		c.line(56, 56, 56, 44, 5, 5, flat(0xffffff))
		c.line(56, 44, 56+side*28, 24, 5, 5, flat(0xffffff))
		c.polygon(flat(0xffffff), 56+side*45, 11, 56+side*17, 12, 56+side*35, 38)
	}
	c.rect(4, 104, 104, 24, flat(0x1c1a28))
	c.rect(4, 104, 104, 24, flat(0xffd21f).where(func(x, y float64) bool { return odd(math.Abs(x-56)+y, 10) }))
	return c
}

func gate(words string, hex uint32) *canvas {
	c, cloth := newCanvas(416, 168), shades(hex)
	for _, x := range []float64{12, 404} {
		for y := 20.0; y < 150; y += 16 {
			c.line(x-8, y, x+8, y+8, 1, 1, flat(steel[2]))
			c.line(x+8, y+8, x-8, y+16, 1, 1, flat(steel[1]))
		}
		c.rect(x-11, 14, 4, 154, steel.round(x-9, 2))
		c.rect(x+7, 14, 4, 154, steel.round(x+9, 2))
		c.rect(x-12, 148, 24, 20, either(5, paintRed.round(x, 16), plaster.round(x, 16)))
	}
	for i := range 11 {
		x := 6 + 39*float64(i)
		c.rect(x, 0, 1.5, 18, flat(steel[3]))
		c.polygon(flat([]uint32{0xffd21f, 0xff4f6a, 0x35d0f0}[i%3]), x+1, 0, x+18, 5, x+1, 10)
	}
	c.rect(0, 16, 416, 52, flat(0xffffff))
	c.rect(0, 18, 416, 48, flat(0x1c1a28).where(func(x, y float64) bool { return odd(x, 12) != odd(y-18, 12) }))
	c.rect(60, 18, 296, 48, func(_, y float64) pack.Color { return cloth[1:].smooth(1 - (y-18)/48) })
	c.shadowedText(words, 208, 56, 39, 0xffffff)
	return c
}
