package realm

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// foldWord gives one spelling, in lower case, to all the ways of typing a word. Going by way of upper case joins
// ß with ss, ς with σ, and the dotless ı with i.
func foldWord(word string) string {
	word = strings.TrimSpace(word)
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(word)
	}
	word = cases.Upper(language.Und).String(cases.Fold().String(norm.NFD.String(strings.ToValidUTF8(word, "\uFFFD"))))
	word = strings.ReplaceAll(word, "I\u0307", "I")
	return norm.NFC.String(cases.Lower(language.Und).String(word))
}

// capitalisedWords yields, folded, each word of a text that has two or more capitals and no small letters.
func capitalisedWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isWordRune(r) }) {
			capitals := 0
			for _, r := range word {
				if unicode.IsUpper(r) {
					capitals++
				} else if unicode.IsLower(r) && r != 'ß' { // which is often left small among capitals
					capitals = 0
					break
				}
			}
			if capitals >= 2 && !yield(foldWord(word)) {
				return
			}
		}
	}
}
