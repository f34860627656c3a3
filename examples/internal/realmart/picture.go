package main

const tileSize = 16 // pixels

// The letters in sheet.txt of the colours that this program adds or treats specially.
const (
	outlineColor = 'k'
	shadowColor  = 'x'
	sandColor    = 's'
	wetSandColor = 'T'
)

// picture is a colour's letter for each pixel, or 0 for none. It is indexed [y][x].
type picture [tileSize][tileSize]byte

// paint draws another picture over this one. A letter that is a key of swaps is drawn as its value.
func (p *picture) paint(over picture, swaps map[byte]byte) {
	for y, row := range over {
		for x, letter := range row {
			if swapped, ok := swaps[letter]; ok {
				p[y][x] = swapped
			} else if letter != 0 {
				p[y][x] = letter
			}
		}
	}
}

// outlineAndShadow returns the layer that goes under a figure: its outline, and the shadow at its feet.
func (p *picture) outlineAndShadow() (layer picture) {
	const shadowTop = 13 // the first row that can have shadow
	filled := func(x, y int) bool {
		inBounds := x >= 0 && y >= 0 && x < tileSize && y < tileSize
		return inBounds && p[y][x] != 0
	}
	for y := range tileSize {
		for x := range tileSize {
			switch {
			case filled(x-1, y) || filled(x+1, y) || filled(x, y-1) || filled(x, y+1):
				layer[y][x] = outlineColor
			case y >= shadowTop && (filled(x-2, y-1) || filled(x+2, y-1)):
				layer[y][x] = shadowColor
			}
		}
	}
	return layer
}

// rotated returns the picture turned a quarter of the way round, clockwise.
func (p *picture) rotated() (turned picture) {
	for y, row := range p {
		for x, letter := range row {
			turned[x][tileSize-1-y] = letter
		}
	}
	return turned
}

// paintShore draws a shore over this picture but keeps its sand, so where two shores cross, sand lies over foam.
func (p *picture) paintShore(shore picture) {
	for y, row := range shore {
		for x, letter := range row {
			isSand := p[y][x] == sandColor || p[y][x] == wetSandColor
			if letter != 0 && !isSand {
				p[y][x] = letter
			}
		}
	}
}
