package text

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxOpenTags bounds how deeply tags nest.
const maxOpenTags = 32

// imagePlaceholder is the character that an inline image counts as, for breaking and ordering.
const imagePlaceholder = '\uFFFC'

// Escape returns markup that shows plain text as it is. Use it on all that a player has written.
func Escape(plain string) string { return strings.ReplaceAll(plain, "[", "[[") }

// span is how a stretch of a text looks.
type span struct {
	fonts *fontList
	size  float64
	color pack.Color    // zero for the paint's
	image *assets.Image // in place of a character
}

// source is a text's characters, with the tags taken out.
type source struct {
	runes   []rune
	offsets []int // of each rune in the text as it was given, in bytes
	spans   []*span
}

func (s *source) add(r rune, offset int, look *span) {
	s.runes = append(s.runes, r)
	s.offsets = append(s.offsets, offset)
	s.spans = append(s.spans, look)
}

func readPlain(content string, look *span) *source {
	count := utf8.RuneCountInString(content)
	text := &source{runes: make([]rune, 0, count), offsets: make([]int, 0, count), spans: make([]*span, 0, count)}
	for offset, r := range content {
		text.add(r, offset, look)
	}
	return text
}

// markupReader turns tags into spans.
type markupReader struct {
	system *System
	text   source
	look   *span
	open   []openTag
}

type openTag struct {
	name    string
	outside *span
}

func (s *System) readMarkup(content string, look *span) (*source, error) {
	m := markupReader{system: s, look: look}
	for at := 0; at < len(content); {
		r, length := utf8.DecodeRuneInString(content[at:])
		switch {
		case r != '[':
			m.text.add(r, at, m.look)
		case strings.HasPrefix(content[at:], "[["):
			m.text.add(r, at, m.look)
			length++
		default:
			tag, _, closed := strings.Cut(content[at+1:], "]")
			err := errors.New("the tag has no ]; write [[ for a plain [")
			if closed {
				err = m.apply(tag, at)
			}
			if err != nil {
				return nil, fmt.Errorf("markup at character %d, %.40q: %w", utf8.RuneCountInString(content[:at])+1, "["+tag, err)
			}
			length = len(tag) + len("[]")
		}
		at += length
	}
	return &m.text, nil
}

func (m *markupReader) apply(tag string, offset int) error {
	if name, closing := strings.CutPrefix(tag, "/"); closing {
		return m.close(strings.TrimSpace(name))
	}
	name, value, _ := strings.Cut(tag, "=")
	name = strings.TrimSpace(name)
	inside, err := m.lookInside(name, strings.Trim(value, ` "'`))
	switch {
	case err != nil:
		return err
	case inside.image != nil:
		m.text.add(imagePlaceholder, offset, inside)
	case len(m.open) == maxOpenTags:
		return fmt.Errorf("more than %d tags are open", maxOpenTags)
	default:
		m.open = append(m.open, openTag{name: name, outside: m.look})
		m.look = inside
	}
	return nil
}

func (m *markupReader) close(name string) error {
	if len(m.open) == 0 {
		return errors.New("no tag is open")
	}
	last := m.open[len(m.open)-1]
	if last.name != name {
		return fmt.Errorf("want [/%s] first", last.name)
	}
	m.open = m.open[:len(m.open)-1]
	m.look = last.outside
	return nil
}

// lookInside returns the span that a tag starts.
func (m *markupReader) lookInside(name, value string) (*span, error) {
	inside := *m.look
	var err error
	switch name {
	case "color":
		err = inside.color.UnmarshalData(value)
	case "font":
		inside.fonts, err = m.system.fonts.startingWith(pack.Asset(value), inside.fonts)
	case "size":
		inside.size, err = strconv.ParseFloat(value, 64)
		if err != nil || !(inside.size > 0 && inside.size <= maxSize) {
			err = fmt.Errorf("the size must be a number above 0 and up to %d", maxSize)
		}
	case "img":
		path, frame, _ := strings.Cut(value, "#")
		inside.image, err = m.system.images.Frame(path, frame)
	default:
		err = fmt.Errorf("there is no such tag (write [[ for a plain [)%s", plaindata.Hint(name, []string{"color", "font", "size", "img"}))
	}
	return &inside, err
}
