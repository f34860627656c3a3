package text

import "slices"

// slack lets a text fit a wrap of exactly its own width, whatever the order in which that was summed.
const slack = 1.0 / 1024

// maxRetries bounds how often a line is cut back because it came out wider alone than it was within its paragraph.
const maxRetries = 8

// wrapParagraph adds a paragraph's lines, and reports whether there is room for more.
func (b *builder) wrapParagraph(p *paragraph) (room bool) {
	width := b.shaper.shapeLine(p.graphemes, b.language)
	fits := width <= b.wrap+slack
	if fits && (p.last || !b.onLastLine()) {
		b.addLine(p, p.graphemes, width, p.end)
		return true
	}
	rest := p.graphemes
	for {
		if b.onLastLine() && (!p.last || b.fitting(rest, 0) < len(rest)) {
			b.addEllipsisLine(p, rest)
			return false
		}
		rest = rest[b.addWrappedLine(p, rest):]
		if len(rest) == 0 {
			return true
		}
	}
}

func (b *builder) onLastLine() bool { return len(b.layout.lines)+1 == b.style.MaxLines }

// fitting returns how many graphemes fit on a line that must keep some width free. Spaces may hang past its end.
func (b *builder) fitting(rest []grapheme, free float64) int {
	width := free
	for i := range rest {
		width += rest[i].width
		if width > b.wrap+slack && rest[i].width > 0 && !rest[i].isSpace() {
			return i
		}
	}
	return len(rest)
}

// breakWithin returns the length of the longest line of at most some graphemes that ends between words.
// A word that is longer than the line is cut, and a line has at least one grapheme.
func breakWithin(rest []grapheme, most int) int {
	if most >= len(rest) {
		return len(rest)
	}
	for count := most; count > 0; count-- {
		if rest[count].startsWord {
			return count
		}
	}
	count := max(most, 1)
	for count < len(rest) && rest[count].isSpace() {
		count++
	}
	return count
}

// addWrappedLine adds as much as fits, and returns how many graphemes that is.
// The line is shaped again by itself, since kerning and joining stop at its ends.
func (b *builder) addWrappedLine(p *paragraph, rest []grapheme) int {
	count := breakWithin(rest, b.fitting(rest, 0))
	for retries := 0; ; retries++ {
		line := slices.Clone(rest[:count])
		visible := collapseEnd(line, p.level)
		if count < len(rest) && line[count-1].runes[0] == softHyphen {
			line = b.appendMark(line, &line[count-1], "-", line[count-1].level)
		}
		width := b.shaper.shapeLine(line, b.language)
		if width > b.wrap+slack && visible > 1 && retries < maxRetries && !b.onLastLine() {
			count = breakWithin(rest, visible-1)
			continue
		}
		b.addLine(p, line, width, p.offsetOf(rest, count))
		return count
	}
}

// offsetOf returns where one of the paragraph's last graphemes starts, or where the paragraph ends.
func (p *paragraph) offsetOf(rest []grapheme, index int) int {
	if index < len(rest) {
		return rest[index].offset
	}
	return p.end
}

// collapseEnd takes the room from the spaces that end a line, and returns how many graphemes come before them.
func collapseEnd(line []grapheme, paragraphLevel level) int {
	visible := len(line)
	for visible > 0 && line[visible-1].isSpace() {
		visible--
		line[visible].collapsed = true
		line[visible].level = paragraphLevel
	}
	return visible
}

// addEllipsisLine adds the last line of a text that does not fit.
func (b *builder) addEllipsisLine(p *paragraph, rest []grapheme) {
	b.layout.truncated = true
	ellipsisAfter := func(line []grapheme) []grapheme {
		model := &grapheme{look: p.look}
		if len(line) > 0 {
			model = &line[len(line)-1]
		}
		if _, has := model.look.fonts.choose([]rune{'…'}, b.language); !has || !model.look.fonts.hasOwn('…') {
			return b.appendMark(line, model, "...", p.level)
		}
		return b.appendMark(line, model, "…", p.level)
	}
	count := b.fitting(rest, b.shaper.shapeLine(ellipsisAfter(nil), b.language))
	for retries := 0; ; retries++ {
		for count > 0 && rest[count-1].isSpace() {
			count--
		}
		line := ellipsisAfter(slices.Clone(rest[:count]))
		width := b.shaper.shapeLine(line, b.language)
		if width <= b.wrap+slack || count == 0 || retries == maxRetries {
			b.addLine(p, line, width, p.offsetOf(rest, count))
			return
		}
		count--
	}
}

// hasOwn reports whether a character can be drawn without mixing outlines into a text of bitmaps.
func (l *fontList) hasOwn(r rune) bool { return !l.faces[0].metrics().bitmap || l.faces[0].has(r) }

// appendMark ends a line with a hyphen or an ellipsis that looks like another grapheme.
func (b *builder) appendMark(line []grapheme, model *grapheme, mark string, at level) []grapheme {
	look := *model.look
	look.image = nil
	added := grapheme{runes: []rune(mark), offset: addedOffset, look: &look, face: model.face, script: model.script, level: at}
	if added.face == nil || !added.face.has(added.runes[0]) {
		added.face, _ = look.fonts.choose(added.runes, b.language)
	}
	return append(line, added)
}
