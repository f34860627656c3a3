package main

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
)

// frame is one tile of the atlas: pictures that are painted one over another.
type frame struct {
	name   string
	layers []picture
}

// sheet is sheet.txt, parsed. The comments in that file describe its format.
type sheet struct {
	summer, autumn map[byte]color.NRGBA // the palettes
	shapes         map[string]picture
	frames         []frame
}

// parse reads the text of sheet.txt. An error names the line.
func parse(text string) (*sheet, error) {
	s := &sheet{summer: map[byte]color.NRGBA{}, autumn: map[byte]color.NRGBA{}, shapes: map[string]picture{}}
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		var err error
		words := strings.Fields(lines[i])
		switch {
		case len(words) == 0 || words[0] == "#":
			continue
		case words[0] == "color" && len(words) > 2:
			err = s.addColor(words[1][0], words[2], words[len(words)-1])
		case words[0] == "frame" && len(words) > 2:
			err = s.addFrame(words[1], words[2:])
		case words[0] == "shape" && len(words) > 1:
			// The shape's rows are the lines of one word that follow it.
			firstRow := i + 1
			for i+1 < len(lines) && len(strings.Fields(lines[i+1])) == 1 {
				i++
			}
			err = s.addShape(words[1], words[2:], lines[firstRow:i+1])
		default:
			err = fmt.Errorf("want a color, a shape or a frame, got %q", lines[i])
		}
		if err != nil {
			return nil, fmt.Errorf("sheet.txt:%d: %w", i+1, err)
		}
	}
	return s, nil
}

// addColor gives a letter its colour in each palette.
func (s *sheet) addColor(letter byte, summer, autumn string) (err error) {
	s.summer[letter], err = parseColor(summer)
	if err != nil {
		return err
	}
	s.autumn[letter], err = parseColor(autumn)
	return err
}

// parseColor reads RRGGBB or RRGGBBAA.
func parseColor(digits string) (color.NRGBA, error) {
	channels, err := hex.DecodeString(digits + "ff") // opaque, unless the digits have an alpha of their own
	if err != nil || len(channels) < 4 {
		return color.NRGBA{}, fmt.Errorf("%q is not a colour", digits)
	}
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, nil
}

// addShape adds a named picture. The option "down N" starts its rows N pixels down, and "repeat" fills the tile with them.
func (s *sheet) addShape(name string, options, rows []string) (err error) {
	top := 0
	if len(options) == 2 && options[0] == "down" {
		top, err = strconv.Atoi(options[1])
	}
	fits := top >= 0 && len(rows) > 0 && top+len(rows) <= tileSize
	if err != nil || !fits {
		return fmt.Errorf("the shape %s does not fit in %d rows", name, tileSize)
	}
	repeats := slices.Contains(options, "repeat")
	if repeats {
		rows = slices.Repeat(rows, tileSize)[:tileSize]
	}
	var shape picture
	for y, text := range rows {
		row := widenRow(text, repeats)
		if len(row) != tileSize {
			return fmt.Errorf("the row %q of %s is neither 8 nor 16 wide", text, name)
		}
		for x, letter := range row {
			if _, known := s.summer[letter]; known {
				shape[top+y][x] = letter
			} else if letter != '.' {
				return fmt.Errorf("the shape %s uses the unknown colour %c", name, letter)
			}
		}
	}
	s.shapes[name] = shape
	return nil
}

// widenRow fills a tile's width with a shape's row: by repeating it if asked, or else by mirroring it if it is half as wide.
func widenRow(text string, repeats bool) []byte {
	row := []byte(text)
	switch {
	case repeats:
		return slices.Repeat(row, tileSize)[:tileSize]
	case len(row) == tileSize/2:
		mirrored := slices.Clone(row)
		slices.Reverse(mirrored)
		return append(row, mirrored...)
	}
	return row
}

// addFrame adds a frame whose layers are the shapes that words names. The shapes after a | merge into one figure, which
// gets an outline and a shadow. A word X=y swaps a colour in the whole frame.
func (s *sheet) addFrame(name string, words []string) error {
	swaps := map[byte]byte{}
	for _, word := range words {
		if len(word) == 3 && word[1] == '=' {
			swaps[word[0]] = word[2]
		}
	}
	var layers []picture
	var figure *picture // nil until the |
	for _, word := range words {
		shape, known := s.shapes[word]
		switch {
		case word == "|":
			figure = &picture{}
		case known && figure != nil:
			figure.paint(shape, swaps)
		case known:
			var layer picture
			layer.paint(shape, swaps)
			layers = append(layers, layer)
		case !strings.Contains(word, "="):
			return fmt.Errorf("there is no shape %q", word)
		}
	}
	if figure != nil {
		layers = append(layers, figure.outlineAndShadow(), *figure)
	}
	s.frames = append(s.frames, frame{name: name, layers: layers})
	return nil
}

// addShores adds a frame for each set of sides on which water can meet land. The number in its name is the sum of its
// sides: north 1, east 2, south 4 and west 8.
func (s *sheet) addShores() {
	for sides := 1; sides < 16; sides++ {
		var tile picture
		shore := s.shapes["shore"] // along the north side
		for bit := range 4 {
			if sides&(1<<bit) != 0 {
				tile.paintShore(shore)
			}
			shore = shore.rotated()
		}
		s.frames = append(s.frames, frame{name: "shore" + strconv.Itoa(sides), layers: []picture{tile}})
	}
}
