package assets_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"strings"
)

// This file writes Aseprite's format, so that tests can state a sprite in a few lines.

type (
	word  = uint16
	dword = uint32
)

// packed lays values end to end. A string gets its length before it.
func packed(values ...any) []byte {
	var data []byte
	for _, value := range values {
		if text, ok := value.(string); ok {
			data = append(binary.LittleEndian.AppendUint16(data, word(len(text))), text...)
			continue
		}
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, value); err != nil {
			panic(err)
		}
	}
	return data
}

func zeros(count int) []byte { return make([]byte, count) }

func deflated(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

type aseChunk []byte

func chunk(kind word, values ...any) aseChunk {
	body := packed(values...)
	return packed(dword(6+len(body)), kind, body)
}

type aseFrame []aseChunk

// aseSprite is a file's header. Zero bits means 32.
type aseSprite struct {
	width, height, bits word
	composesGroups      bool
	clearIndex          byte
}

// file returns the sprite with some frames, which last 100 ms, 200 ms and so on.
func (s aseSprite) file(frames ...aseFrame) string {
	var body []byte
	for i, chunks := range frames {
		var data []byte
		for _, c := range chunks {
			data = append(data, c...)
		}
		body = append(body, packed(dword(16+len(data)), word(0xf1fa), word(len(chunks)), word(100*(i+1)), zeros(6), data)...)
	}
	flags := dword(1)
	if s.composesGroups {
		flags |= 2
	}
	if s.bits == 0 {
		s.bits = 32
	}
	return string(packed(dword(128+len(body)), word(0xa5e0), word(len(frames)), s.width, s.height, s.bits, flags, zeros(10), s.clearIndex, zeros(99), body))
}

type aseLayer struct {
	name                          string
	level, kind, blend            word // kind 1 is a group, and 2 a tilemap
	hidden, background, reference bool
	fade                          byte // what its opacity lacks of 255
}

func (l aseLayer) chunk() aseChunk {
	var flags word
	for bit, isSet := range map[word]bool{1: !l.hidden, 8: l.background, 64: l.reference} {
		if isSet {
			flags |= bit
		}
	}
	return chunk(0x2004, flags, l.kind, l.level, zeros(4), l.blend, 255-l.fade, zeros(3), l.name, dword(0))
}

func layerNamed(name string) aseChunk { return aseLayer{name: name}.chunk() }

type aseCel struct {
	layer   word
	x, y, z int16
	fade    byte
}

func (c aseCel) of(kind word, values ...any) aseChunk {
	return chunk(0x2005, c.layer, c.x, c.y, 255-c.fade, kind, c.z, zeros(5), packed(values...))
}

func (c aseCel) pixels(width, height int, data ...byte) aseChunk {
	return c.of(2, word(width), word(height), deflated(data))
}

// letters is a cel with a pixel for each letter, whose red is the letter's code. A dot is clear.
func (c aseCel) letters(picture string) aseChunk {
	rows := strings.Fields(picture)
	return c.pixels(len(rows[0]), len(rows), rgbaOf(strings.Join(rows, ""))...)
}

func rgbaOf(letters string) (data []byte) {
	for _, letter := range []byte(letters) {
		if letter == '.' {
			data = append(data, 0, 0, 0, 0)
		} else {
			data = append(data, letter, 0, 0, 255)
		}
	}
	return data
}

const (
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29
)

func (c aseCel) tiles(columns int, cells ...dword) aseChunk {
	return c.of(3, word(columns), word(len(cells)/columns), word(32), []dword{flipDiagonal - 1, flipX, flipY, flipDiagonal}, zeros(10), deflated(packed(cells)))
}

func tilesetChunk(flags, count dword, side word, pixels []byte) aseChunk {
	data := deflated(pixels)
	return chunk(0x2023, dword(0), flags, count, side, side, zeros(16), "ground", dword(len(data)), data)
}

type aseTag struct {
	name             string
	from, to, repeat word
	direction        byte
}

func tagsChunk(tags ...aseTag) aseChunk {
	data := packed(word(len(tags)), zeros(8))
	for _, t := range tags {
		data = append(data, packed(t.from, t.to, t.direction, t.repeat, zeros(10), t.name)...)
	}
	return chunk(0x2018, data)
}

// sliceChunk takes each key as its frame, its bounds, and then its centre if flags has 1 and its pivot if it has 2.
func sliceChunk(name string, flags dword, keys ...[]int32) aseChunk {
	data := packed(dword(len(keys)), flags, dword(0), name)
	for _, key := range keys {
		data = append(data, packed(key)...)
	}
	return chunk(0x2022, data)
}
