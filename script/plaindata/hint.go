package plaindata

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Hint returns the end of an error message, such as `; did you mean "speed"?`, naming the valid name
// nearest to a wrong one. Unless that is only a slip away, a name that the wrong one is short for is preferred, as
// "escape" is for "esc". With no valid names it returns "".
func Hint(wrong string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	typed := []rune(strings.ToLower(wrong))
	typed = typed[:min(len(typed), 128)] // the cost grows with the length, and no name is this long
	best, least := "", -1
	for _, name := range slices.Sorted(slices.Values(valid)) {
		d := distance(typed, []rune(strings.ToLower(name)))
		if least < 0 || d < least {
			best, least = name, d
		}
	}
	if least > len(typed)/3 {
		if full := shortFor(string(typed), valid); full != "" {
			return fmt.Sprintf("; did you mean %q?", full)
		}
	}
	if least > 2+len(typed)/3 {
		return fmt.Sprintf("; the nearest is %q", best)
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// shortFor returns the shortest name that starts with a lower-case text, or "". One or two letters start too many to tell.
func shortFor(start string, names []string) (full string) {
	if utf8.RuneCountInString(start) < 3 {
		return ""
	}
	for _, name := range slices.Sorted(slices.Values(names)) {
		if strings.HasPrefix(strings.ToLower(name), start) && (full == "" || len(name) < len(full)) {
			full = name
		}
	}
	return full
}

// distance counts the insertions, deletions and substitutions between two words (Levenshtein's distance).
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
