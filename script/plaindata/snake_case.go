package plaindata

import (
	"regexp"
	"unicode"
)

// SnakeCase returns the key that a Go name goes by, as max_speed for MaxSpeed and target_ids for TargetIDs.
func SnakeCase(name string) string { return snakeCase(name, startsWord) }

func snakeCase(name string, startsWord func(letters []rune, i int) bool) string {
	var out []rune
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && startsWord(letters, i) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

// startsWordAtFirstRelease takes every capital that is next to a small letter for the start of a word, as the P of HTTPPort.
func startsWordAtFirstRelease(letters []rune, i int) bool {
	beforeLower := i+1 < len(letters) && unicode.IsLower(letters[i+1])
	return unicode.IsUpper(letters[i]) && (unicode.IsLower(letters[i-1]) || beforeLower)
}

var (
	// initialismEnding matches the last capital of an initialism with its small ending: the Ds of IDs, or the Pv6 of IPv6.
	initialismEnding = regexp.MustCompile(`^\p{Lu}(s(\P{Ll}|$)|v\d)`)
	// shortWord matches the words and units that look like such an ending, as in HPIsLow and RTTMs.
	shortWord = regexp.MustCompile(`^(Is|As|Ms|Ns|Us)`)
	// knownInitialism matches the common initialisms whose plurals end like a short word.
	knownInitialism = regexp.MustCompile(`(API|URI|CPU|GPU|SKU|VM|CDN|ARN|ISBN)$`)
)

// startsWord is startsWordAtFirstRelease, but keeps an initialism together with its ending.
func startsWord(letters []rune, i int) bool {
	if !startsWordAtFirstRelease(letters, i) {
		return false
	}
	rest := string(letters[i:])
	if !unicode.IsUpper(letters[i-1]) || !initialismEnding.MatchString(rest) {
		return true
	}
	return shortWord.MatchString(rest) && !knownInitialism.MatchString(string(letters[:i+1]))
}
