package text

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/package/assets"
)

// bmRecord is a line of a BMFont file in text, or an element of one in XML. The two have the same names and values.
type bmRecord struct {
	name   string
	values map[string]string
	line   int
	err    error // the first bad number that has been asked for
}

// isBMFont reports whether a text starts as a BMFont file does.
func isBMFont(text []byte) bool {
	text = bytes.TrimSpace(text)
	for _, start := range []string{"info ", "common ", "<?xml", "<font", "<!--"} {
		if bytes.HasPrefix(text, []byte(start)) {
			return true
		}
	}
	return false
}

// parseBMFont reads a font in AngelCode's format. page returns the image that the file calls by a name.
func parseBMFont(text []byte, page func(name string) (*assets.Image, error)) (typeface, error) {
	reader := bmReader{
		font: &bitmapFont{glyphs: map[rune]bitmapGlyph{}, kernings: map[[2]rune]int{}, pages: map[int]bitmapPage{}}, page: page,
	}
	readRecords := readTextRecords
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		readRecords = readXMLRecords
	}
	err := readRecords(text, func(r *bmRecord) error {
		err := reader.add(r)
		if err := cmp.Or(r.err, err); err != nil {
			return fmt.Errorf("line %d: %w", r.line, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return reader.finish()
}

// bmValue matches key=value. Some tools write letter="a" with no escapes, so a quoted value may end in several quotes.
var bmValue = regexp.MustCompile(`(\w+)=(?:"([^"]*)"+|(\S*))`)

// maxBMPages is as many as the format can number. Each is searched for clear pixels as it is read.
const maxBMPages = 256

func readTextRecords(text []byte, add func(*bmRecord) error) error {
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		record := &bmRecord{name: words[0], values: map[string]string{}, line: number}
		for _, match := range bmValue.FindAllStringSubmatch(line, -1) {
			record.values[match[1]] = match[2] + match[3]
		}
		if err := add(record); err != nil {
			return err
		}
	}
	return nil
}

func readXMLRecords(text []byte, add func(*bmRecord) error) error {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(text, nil)))
	decoder.Strict = false                                                                         // tools write letter="&"
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		record := &bmRecord{name: element.Name.Local, values: map[string]string{}}
		record.line, _ = decoder.InputPos()
		for _, attribute := range element.Attr {
			record.values[attribute.Name.Local] = attribute.Value
		}
		if err := add(record); err != nil {
			return err
		}
	}
}

// number returns a value that the record must have. Some tools write fractions, which are rounded.
func (r *bmRecord) number(key string) int {
	const most = 1 << 21 // past the last character of Unicode
	value, err := strconv.ParseFloat(r.values[key], 64)
	if err != nil || !(value > -most && value < most) {
		r.err = cmp.Or(r.err, fmt.Errorf("%s: want a number for %s, got %.20q", r.name, key, r.values[key]))
		return 0
	}
	return int(math.Round(value))
}

// optional returns 0 for a value that is left out.
func (r *bmRecord) optional(key string) int {
	if _, given := r.values[key]; !given {
		return 0
	}
	return r.number(key)
}

// bmReader makes a font from records.
type bmReader struct {
	font                   *bitmapFont
	page                   func(name string) (*assets.Image, error)
	size, lineHeight, base int
	pagesRead              int
}

func (b *bmReader) add(r *bmRecord) error {
	switch r.name {
	case "info":
		size := r.optional("size")
		b.size = max(size, -size) // a negative size says only how it was measured
	case "common":
		b.lineHeight, b.base = r.number("lineHeight"), r.number("base")
		if r.optional("packed") != 0 {
			return errors.New("a font that is packed into channels cannot be read: export it with that turned off")
		}
	case "page":
		b.pagesRead++
		if b.pagesRead > maxBMPages {
			return fmt.Errorf("a font may have %d pages", maxBMPages)
		}
		img, err := b.page(r.values["file"])
		if err != nil {
			return err
		}
		b.font.pages[r.number("id")] = newBitmapPage(img)
	case "char":
		corner := image.Pt(r.number("x"), r.number("y"))
		g := bitmapGlyph{
			source: image.Rectangle{Min: corner, Max: corner.Add(image.Pt(r.number("width"), r.number("height")))},
			offset: image.Pt(r.number("xoffset"), r.number("yoffset")-b.base), advance: r.number("xadvance"), page: r.optional("page"),
		}
		b.font.glyphs[rune(r.number("id"))] = g
		return b.font.checkGlyph(g)
	case "kerning":
		b.font.kernings[[2]rune{rune(r.number("first")), rune(r.number("second"))}] = r.number("amount")
	}
	return nil
}

func (b *bmReader) finish() (typeface, error) {
	em := cmp.Or(b.size, b.lineHeight)
	switch {
	case b.lineHeight <= 0:
		return nil, errors.New(`a BMFont needs a "common" line with a lineHeight above 0`)
	case len(b.font.glyphs) == 0:
		return nil, errors.New("the font has no characters")
	case em > maxSize:
		return nil, fmt.Errorf("its size is %d, and the limit is %d", em, maxSize)
	}
	if !b.font.has(' ') { // some tools leave it out
		b.font.glyphs[' '] = bitmapGlyph{advance: max(em/4, 1)}
	}
	b.font.sizes = fontMetrics{em: float64(em), ascent: float64(b.base), descent: float64(b.lineHeight - b.base), bitmap: true}
	return b.font, nil
}
