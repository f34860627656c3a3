package main

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
)

const side = 16

// picture is a colour's letter for each pixel, or 0 for none.
type picture [side][side]byte

// frame is pictures to be painted one over another.
type frame struct {
	name   string
	layers []picture
}

// sheet is sheet.txt, parsed.
type sheet struct {
	summer, autumn map[byte]color.NRGBA
	shapes         map[string]picture
	frames         []frame
}

func parse(text string) (*sheet, error) {
	s := &sheet{summer: map[byte]color.NRGBA{}, autumn: map[byte]color.NRGBA{}, shapes: map[string]picture{}}
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		var err error
		switch words, start := strings.Fields(lines[i]), i; {
		case len(words) == 0 || words[0] == "#":
		case words[0] == "color" && len(words) > 2:
			err = s.addColor(words[1][0], words[2], words[len(words)-1])
		case words[0] == "frame" && len(words) > 2:
			err = s.addFrame(words[1], words[2:])
		case words[0] == "shape" && len(words) > 1:
			for i+1 < len(lines) && len(strings.Fields(lines[i+1])) == 1 {
				i++
			}
			err = s.addShape(words[1], words[2:], lines[start+1:i+1])
		default:
			err = fmt.Errorf("want a color, a shape or a frame, got %q", lines[i])
		}
		if err != nil {
			return nil, fmt.Errorf("sheet.txt:%d: %w", i+1, err)
		}
	}
	return s, nil
}

func (s *sheet) addColor(letter byte, summer, autumn string) error {
	for i, digits := range []string{summer, autumn} {
		c, err := hex.DecodeString(digits + "ff")
		if err != nil || len(c) < 4 {
			return fmt.Errorf("%q is not a colour", digits)
		}
		[]map[byte]color.NRGBA{s.summer, s.autumn}[i][letter] = color.NRGBA{c[0], c[1], c[2], c[3]}
	}
	return nil
}

func (s *sheet) addShape(name string, how, rows []string) (err error) {
	top := 0
	if len(how) == 2 && how[0] == "down" {
		top, err = strconv.Atoi(how[1])
	}
	if err != nil || top < 0 || len(rows) == 0 || top+len(rows) > side {
		return fmt.Errorf("the shape %s does not fit in %d rows", name, side)
	}
	repeats := slices.Contains(how, "repeat")
	if repeats {
		rows = slices.Repeat(rows, side)[:side]
	}
	var p picture
	for y, text := range rows {
		row := []byte(text)
		if repeats {
			row = slices.Repeat(row, side)[:side]
		} else if len(row) == side/2 {
			slices.Reverse(row)
			row = append([]byte(text), row...)
		}
		if len(row) != side {
			return fmt.Errorf("the row %q of %s is neither 8 nor 16 wide", text, name)
		}
		for x, letter := range row {
			if _, known := s.summer[letter]; known {
				p[top+y][x] = letter
			} else if letter != '.' {
				return fmt.Errorf("the shape %s uses the unknown colour %c", name, letter)
			}
		}
	}
	s.shapes[name] = p
	return nil
}

func (s *sheet) addFrame(name string, words []string) error {
	var ground []picture
	var figure *picture
	swaps := map[byte]byte{}
	for _, word := range words {
		if len(word) == 3 && word[1] == '=' {
			swaps[word[0]] = word[2]
		}
	}
	for _, word := range words {
		shape, known := s.shapes[word]
		switch {
		case word == "|":
			figure = &picture{}
		case known && figure != nil:
			figure.paint(shape, swaps)
		case known:
			ground = append(ground, picture{})
			ground[len(ground)-1].paint(shape, swaps)
		case !strings.Contains(word, "="):
			return fmt.Errorf("there is no shape %q", word)
		}
	}
	if figure != nil {
		ground = append(ground, figure.surround(), *figure)
	}
	s.frames = append(s.frames, frame{name, ground})
	return nil
}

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

// surround returns a figure's outline, and the shadow at its foot.
func (p *picture) surround() (around picture) {
	filled := func(x, y int) bool { return x >= 0 && y >= 0 && x < side && y < side && p[y][x] != 0 }
	for y := range side {
		for x := range side {
			if filled(x-1, y) || filled(x+1, y) || filled(x, y-1) || filled(x, y+1) {
				around[y][x] = 'k'
			} else if y > 12 && (filled(x-2, y-1) || filled(x+2, y-1)) {
				around[y][x] = 'x'
			}
		}
	}
	return around
}

// addShores adds a frame for each set of sides on which water can meet land: north 1, east 2, south 4 and west 8.
func (s *sheet) addShores() {
	for sides := 1; sides < 16; sides++ {
		var all picture
		edge := s.shapes["shore"]
		for bit := range 4 {
			var turned picture
			for y, row := range edge {
				for x, letter := range row {
					// Where two shores cross, sand lies over foam.
					if sides>>bit&1 == 1 && letter != 0 && all[y][x] != 's' && all[y][x] != 'T' {
						all[y][x] = letter
					}
					turned[x][side-1-y] = letter
				}
			}
			edge = turned
		}
		s.frames = append(s.frames, frame{"shore" + strconv.Itoa(sides), []picture{all}})
	}
}
