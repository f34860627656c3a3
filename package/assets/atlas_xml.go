package assets

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxXMLNumber bounds an attribute, so that sums of them fit an int of 32 bits.
const maxXMLNumber = 1 << 24

// xmlElement is an opening tag.
type xmlElement struct {
	xml.StartElement
	line int
	err  error // the first from reading a number
}

// readXML reads the format of Starling and Sparrow, which Kenney's packs and Adobe Animate use too.
func (a *atlas) readXML(name string, data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(plaindata.Text(data)))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now
	root, err := nextElement(decoder)
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: %w that can be read: line %d: %w", name, errNoAtlas, root.line, err)
	}
	if root.Name.Local != "TextureAtlas" {
		return fmt.Errorf("%s: %w: it does not start with <TextureAtlas>", name, errNoAtlas)
	}
	if err := checkAtlasSize(name, data); err != nil {
		return err
	}
	page, err := a.ownPage(name, root.text("imagePath"))
	if err != nil {
		return fmt.Errorf("%s:%d: %w", name, root.line, err)
	}
	cuts, line, err := readSubTextures(decoder, page)
	if err != nil {
		return fmt.Errorf("%s:%d: %w", name, line, err)
	}
	if len(cuts) == 0 {
		return fmt.Errorf(`%s: %w that can be read: it has no <SubTexture>, so export it as "Sparrow / Starling"`, name, errNoAtlas)
	}
	return inFile(name, a.addPage(page, cuts))
}

// readSubTextures returns the frames in the rest of a file, or an error and its line.
func readSubTextures(decoder *xml.Decoder, page *Image) (cuts []cut, line int, err error) {
	// Adobe Animate gives a pivot only to the first frame of an animation, whose frames differ in the digits that end their names.
	pivots := map[string]pack.Vec{}
	for {
		e, err := nextElement(decoder)
		if errors.Is(err, io.EOF) {
			return cuts, 0, nil
		}
		if err != nil {
			return nil, e.line, err
		}
		if e.Name.Local != "SubTexture" {
			continue
		}
		c, err := e.cutFrom(page)
		animation := strings.TrimRight(c.name, digits)
		if e.text("pivotX") != "" || e.text("pivotY") != "" {
			pivots[animation] = pack.V(e.number("pivotX"), e.number("pivotY"))
		}
		if pivot, ok := pivots[animation]; ok {
			c.pivot = pivotAt(pivot, vecOf(c.size))
		}
		if err := cmp.Or(e.err, err, checkFrameCount(len(cuts)+1)); err != nil {
			return nil, e.line, fmt.Errorf("frame %q: %w", e.text("name"), err)
		}
		cuts = append(cuts, c)
	}
}

// nextElement returns the next opening tag. With an error, only its line is set.
func nextElement(decoder *xml.Decoder) (xmlElement, error) {
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return xmlElement{line: syntax.Line}, errors.New(syntax.Msg)
		}
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return xmlElement{StartElement: start, line: line}, err
		}
	}
}

// cutFrom returns a SubTexture as a part of its page. The width and height are those of the stored picture, even if it is rotated.
func (e *xmlElement) cutFrom(page *Image) (cut, error) {
	if e.text("width") == "" || e.text("height") == "" {
		return cut{}, errors.New("it needs a width and a height")
	}
	part, err := regionIn(page, e.point("x", "y"), e.point("width", "height"), strings.EqualFold(e.text("rotated"), "true"))
	// Animate gives an empty frame no size, and an image needs one.
	c := cut{name: e.text("name"), region: part, size: image.Pt(max(part.size().X, 1), max(part.size().Y, 1))}
	if untrimmed := e.point("frameWidth", "frameHeight"); min(untrimmed.X, untrimmed.Y) > 0 {
		c.size = untrimmed
		c.offset = e.point("frameX", "frameY").Mul(-1)
	}
	return c, err
}

// text returns an attribute, or "".
func (e *xmlElement) text(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// number returns an attribute, or zero if it is missing. For a bad one it sets e.err.
func (e *xmlElement) number(name string) float64 {
	text := strings.TrimSpace(e.text(name))
	value, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	if err != nil || !(math.Abs(value) <= maxXMLNumber) {
		e.err = cmp.Or(e.err, fmt.Errorf("%s is %q, and must be a number of pixels", name, text))
		return 0
	}
	return value
}

// point returns two attributes, to the nearest pixel.
func (e *xmlElement) point(x, y string) image.Point {
	return image.Pt(int(math.Round(e.number(x))), int(math.Round(e.number(y))))
}
