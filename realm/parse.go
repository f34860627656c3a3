package realm

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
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

// cutTrimmed is strings.Cut without the spaces around the parts.
func cutTrimmed(text, separator string) (before, after string, found bool) {
	before, after, found = strings.Cut(text, separator)
	return strings.TrimSpace(before), strings.TrimSpace(after), found
}

// parsePoint reads "x,y".
func parsePoint(text string) (point, error) {
	left, right, _ := cutTrimmed(text, ",")
	x, errX := strconv.Atoi(left)
	y, errY := strconv.Atoi(right)
	if errX != nil || errY != nil {
		return point{}, fmt.Errorf(`want "x,y", got %q`, text)
	}
	return point{x, y}, nil
}

// parsePlace reads "map,x,y", which must be somewhere to stand.
func (w *World) parsePlace(text string) (place, error) {
	id, rest, _ := cutTrimmed(text, ",")
	p, err := parsePoint(rest)
	if err != nil {
		return place{}, fmt.Errorf(`want "map,x,y", got %q`, text)
	}
	return w.findPlace(id, p)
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
