package vmkit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The limits of what a [Shower] shows. Past them it says how much it has left out.
const (
	shownDepth     = 6      // of collections inside each other
	shownItems     = 100    // of one collection
	shownValues    = 2000   // in all
	shownBytes     = 50_000 // in all, after which no item is begun
	shownTextBytes = 10_000 // of one string
	shownWidth     = 80     // of a collection that is written on one line
)

// Shower lays out one value for a person to read, as a [script.Evaluator] must. T identifies a collection, as for [Walk].
// The zero Shower is ready; use a new one for each value.
type Shower[T comparable] struct {
	path   []T // the collections that are being shown
	values int // shown so far
	bytes  int // of their text
}

// Collection writes count items between two brackets: on one line if that is short, and otherwise indented on several.
// It calls item for those that it shows, in order.
func (s *Shower[T]) Collection(collection T, opening, closing string, count int, item func(i int) string) string {
	switch {
	case count == 0:
		return opening + closing
	case slices.Contains(s.path, collection):
		return "(itself)"
	case len(s.path) >= shownDepth:
		return opening + "..." + closing
	}
	s.path = append(s.path, collection)
	defer func() { s.path = s.path[:len(s.path)-1] }()
	var items []string
	for len(items) < min(count, shownItems) && s.values < shownValues && s.bytes < shownBytes {
		s.values++
		before := s.bytes // the item adds those of its own items, which are in its text too
		text := item(len(items))
		s.bytes = before + len(text)
		items = append(items, text)
	}
	if len(items) < count {
		items = append(items, fmt.Sprintf("... %d more", count-len(items)))
	}
	if line := opening + strings.Join(items, ", ") + closing; len(line) <= shownWidth && !strings.Contains(line, "\n") {
		return line
	}
	return opening + strings.ReplaceAll("\n"+fillLines(items), "\n", "\n  ") + "\n" + closing
}

// fillLines gives each item a line, unless they are all as short as numbers are: those share lines.
func fillLines(items []string) string {
	const shortItem = 16
	perLine := 1
	if longest := slices.MaxFunc(items, func(a, b string) int { return len(a) - len(b) }); len(longest) <= shortItem {
		perLine = shownWidth / (len(longest) + len(", "))
	}
	var lines []string
	for line := range slices.Chunk(items, perLine) {
		lines = append(lines, strings.Join(line, ", "))
	}
	return strings.Join(lines, ",\n")
}

// ShowString writes a string in quotes, with escapes for what cannot be printed.
func ShowString(text string) string {
	start, rest := cutText(text)
	return strconv.Quote(start) + rest
}

// ShowText is [ShowString] for the text that a value gives of itself, which needs no quotes.
func ShowText(text string) string {
	start, rest := cutText(text)
	return start + rest
}

// cutText returns the start of a long text, and a note of how much more there is.
func cutText(text string) (start, rest string) {
	if len(text) <= shownTextBytes {
		return text, ""
	}
	end := shownTextBytes
	for end > shownTextBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end], fmt.Sprintf("... %d more bytes", len(text)-end)
}
