package realm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jengine-go/jengine/script/plaindata"
)

// maxNumber bounds every count, so that no sum overflows even where an int has 32 bits.
const maxNumber = 1_000_000_000

func clamp(n, least, most int) int { return min(max(n, least), most) }

func parseNumber(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("want a whole number from %d to %d, got %q", least, most, text)
	}
	return n, nil
}

// cut is strings.Cut without the spaces around the parts.
func cut(text, separator string) (before, after string, found bool) {
	before, after, found = strings.Cut(text, separator)
	return strings.TrimSpace(before), strings.TrimSpace(after), found
}

func parsePoint(text string) (point, error) {
	left, right, _ := cut(text, ",")
	x, errX := strconv.Atoi(left)
	y, errY := strconv.Atoi(right)
	if errX != nil || errY != nil {
		return point{}, fmt.Errorf(`want "x,y", got %q`, text)
	}
	return point{x, y}, nil
}

func (w *World) parsePlace(text string) (place, error) {
	id, rest, _ := cut(text, ",")
	p, err := parsePoint(rest)
	if err != nil {
		return place{}, fmt.Errorf(`want "map,x,y", got %q`, text)
	}
	return w.place(id, p)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// checkName refuses a name that conditions and effects could not spell.
func checkName(what, name string) error {
	stray := func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("_.-", r) }
	if name == "" || strings.ContainsFunc(name, stray) {
		return fmt.Errorf(`%q is not a %s: use letters, digits, "_", "." and "-"`, name, what)
	}
	return nil
}

func checkFlag(name string) error { return checkName("flag's name", name) }

func (w *World) virtue(name string) (int, error) {
	i := slices.Index(w.config.virtues, name)
	if i < 0 && w.config.unread {
		return 0, errAlreadyReported
	}
	if i < 0 {
		return 0, fmt.Errorf("there is no virtue %q in the config table%s", name, plaindata.Hint(name, w.config.virtues))
	}
	return i, nil
}
