package text

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jengine-go/jengine/script/plaindata"
	classes "golang.org/x/text/unicode/bidi"
)

// filler puts arguments into messages. It keeps its results, so that a steady frame allocates nothing.
type filler struct {
	out, arg []byte
	results  map[string]string
	size     int // of the results, in bytes
}

// Format replaces each {name} in a text by that argument, as [System.Translate] does in a translation.
// Both stop once the result is past 256 KiB, which [System.Layout] then refuses.
func (s *System) Format(text string, args map[string]any) string {
	return s.filler.fill(text, args, false, readsRightToLeft(text, ""))
}

// FormatMarkup replaces each {name} in markup by that argument, escaped. It is [System.Format] for a style with Markup.
func (s *System) FormatMarkup(text string, args map[string]any) string {
	return s.filler.fill(text, args, true, readsRightToLeft(text, ""))
}

// nextPlaceholder splits a message at its first brace. "{{" and "}}" stand for one brace, as does a brace that starts no
// placeholder: that ends plain, and placeholder is then empty.
func nextPlaceholder(text string) (plain, placeholder, rest string) {
	at := strings.IndexAny(text, "{}")
	if at < 0 {
		return text, "", ""
	}
	brace, after := text[at:at+1], text[at+1:]
	if end := strings.IndexAny(after, "{}"); brace == "{" && end > 0 && after[end] == '}' {
		return text[:at], text[at : at+end+2], after[end+1:]
	}
	return text[:at+1], "", strings.TrimPrefix(after, brace)
}

func nameOf(placeholder string) string { return strings.Trim(placeholder, "{ }") }

// fill replaces the placeholders of a message. One that has no argument stays as it is.
// It stops once the result is too long to lay out.
func (f *filler) fill(text string, args map[string]any, markup, rightToLeft bool) string {
	if !strings.ContainsAny(text, "{}") {
		return text
	}
	f.out = f.out[:0]
	for text != "" && len(f.out) <= maxBytes {
		plain, placeholder, rest := nextPlaceholder(text)
		text = rest
		f.out = append(f.out, plain...)
		if value, given := args[nameOf(placeholder)]; given && placeholder != "" {
			f.appendArg(value, markup, rightToLeft)
		} else {
			f.out = append(f.out, placeholder...)
		}
	}
	return f.result()
}

// result returns the buffer as a string, which is the same one as the last time that it held those bytes.
func (f *filler) result() string {
	if known, ok := f.results[string(f.out)]; ok {
		return known
	}
	if f.results == nil || f.size > fullCache {
		f.results = map[string]string{}
		f.size = 0
	}
	const entryBytes = 64
	made := string(f.out)
	f.results[made] = made
	f.size += len(made) + entryBytes
	return made
}

func (f *filler) appendArg(value any, markup, rightToLeft bool) {
	f.arg = appendValue(f.arg[:0], value)
	// A line end closes every isolate, so each of the argument's lines is fenced by itself.
	for rest := f.arg; ; {
		end := bytes.IndexFunc(rest, isLineEnd)
		if end < 0 {
			f.appendFenced(rest, markup, rightToLeft)
			return
		}
		_, length := utf8.DecodeRune(rest[end:])
		f.appendFenced(rest[:end], markup, rightToLeft)
		f.out = append(f.out, rest[end:end+length]...)
		rest = rest[end+length:]
	}
}

func (f *filler) appendFenced(line []byte, markup, rightToLeft bool) {
	const firstStrongIsolate, popIsolate = "\u2068", "\u2069"
	before, after := fencesFor(line, rightToLeft)
	for range before {
		f.out = append(f.out, firstStrongIsolate...)
	}
	for _, b := range line {
		if b == '[' && markup {
			f.out = append(f.out, b)
		}
		f.out = append(f.out, b)
	}
	for range after {
		f.out = append(f.out, popIsolate...)
	}
}

func appendValue(into []byte, value any) []byte {
	switch v := value.(type) {
	case nil:
		return into
	case string:
		return append(into, v...)
	case int:
		return strconv.AppendInt(into, int64(v), 10)
	case float64:
		if v == 0 { // rounding up a small negative number gives -0
			return append(into, '0')
		}
		return strconv.AppendFloat(into, v, 'f', -1, 64)
	case float32:
		return strconv.AppendFloat(into, float64(v), 'f', -1, 32)
	default:
		return fmt.Append(into, v)
	}
}

// fencesFor returns how many isolates to open before an argument, and to close after it. It needs none unless it reads
// the other way from its sentence, or steers direction itself. A player's name then cannot reorder the words around it.
func fencesFor(arg []byte, rightToLeft bool) (before, after int) {
	needed := false
	for len(arg) > 0 {
		r, length := utf8.DecodeRune(arg)
		arg = arg[length:]
		switch classOf(r) {
		case classes.L:
			needed = needed || rightToLeft
		case classes.R, classes.AL, classes.AN:
			needed = needed || !rightToLeft
		case classes.LRI, classes.RLI, classes.FSI:
			needed = true
			after++
		case classes.PDI:
			needed = true
			if after > 0 {
				after--
			} else { // it would end the fence, so it gets one of its own to end
				before++
			}
		case classes.LRE, classes.RLE, classes.LRO, classes.RLO, classes.PDF:
			needed = true
		default:
		}
	}
	if !needed {
		return 0, 0
	}
	return before + 1, after + 1
}

// readsRightToLeft goes by the first letter of a message that is in no placeholder or tag.
func readsRightToLeft(message string, asked Direction) bool {
	if asked != "" {
		return asked == RightToLeft
	}
	inside := false
	for _, r := range message {
		switch class := classOf(r); {
		case r == '{' || r == '[':
			inside = true
		case r == '}' || r == ']':
			inside = false
		case !inside && isLetter(class):
			return class != classes.L
		}
	}
	return false
}

// checkArgs refuses the lists and tables that a script or a file may give, which have no one way to be written.
func checkArgs(args map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		switch value := args[name].(type) {
		case map[string]any, []any:
			return fmt.Errorf("the argument %q: %w", name, plaindata.Mismatch("a string or a number", value))
		}
	}
	return nil
}
