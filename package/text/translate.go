package text

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	pack "github.com/jengine-go/jengine/package"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

const (
	countArg       = "count" // the argument that picks a plural form
	otherForm      = "other" // the form that every message has
	maxCountDigits = 32
)

// LanguageChanged carries the new tag, when [System.SetLanguage] changes it. A rewind changes the language without it.
var LanguageChanged = pack.NewHook[string]("text.LanguageChanged")

// Language returns the tag of the current language, such as "en" or "pt-BR".
func (s *System) Language() string { return cmp.Or(s.language, s.settings.Language, s.settings.Source) }

// SetLanguage changes the language, for every scene. A snapshot rewinds it, but loading a save leaves it as the player has it.
// A language with no translations is no error: it shows those of the source language.
func (s *System) SetLanguage(tag string) error {
	parsed, err := parseLanguage(tag)
	if err != nil {
		return err
	}
	if name := parsed.String(); name != s.Language() {
		s.language = name
		LanguageChanged.Emit(s.host, name)
	}
	return nil
}

// Languages returns the sorted tags of the languages that have translations.
func (s *System) Languages() []string { return slices.Sorted(maps.Keys(s.translations().tables)) }

// RightToLeft reports whether the current language is written from right to left.
func (s *System) RightToLeft() bool { return s.currentCatalog().rightToLeft }

// currentCatalog returns the catalog, set to the current language.
func (s *System) currentCatalog() *catalog {
	c := s.translations()
	if c.current != s.Language() {
		c.current = s.Language()
		tag := language.Make(c.current)
		c.rightToLeft = isRightToLeft(tag)
		c.chain = append(c.tablesFor(tag), c.tablesFor(language.Make(s.settings.Source))...)
	}
	return c
}

// tablesFor returns the translations that a reader of a language can use, the nearest first: for pt-BR that is pt-BR, pt
// and then pt-PT. Those in another script are left out.
func (c *catalog) tablesFor(tag language.Tag) []*translation {
	var tables []*translation
	add := func(t *translation) {
		if t != nil && !slices.Contains(tables, t) {
			tables = append(tables, t)
		}
	}
	for above := tag; above != language.Und; above = above.Parent() {
		add(c.tables[above.String()])
	}
	base, _ := tag.Base()
	script, _ := tag.Script()
	for _, name := range slices.Sorted(maps.Keys(c.tables)) {
		otherBase, _ := c.tables[name].tag.Base()
		otherScript, _ := c.tables[name].tag.Script()
		if otherBase == base && otherScript == script {
			add(c.tables[name])
		}
	}
	return tables
}

// HasKey reports whether a key has a text, in the current language or the source language.
func (s *System) HasKey(key string) bool { return hasKey(s.currentCatalog().chain, key) }

// Translate returns the plain text for a key in the current language, or else in the source language, or else the key.
//
// Each {name} in it is replaced by that argument, which is a string, a number or a [fmt.Stringer], and is never read for
// placeholders itself. The argument "count" also picks a plural form. Asking again allocates nothing.
func (s *System) Translate(key string, args map[string]any) string {
	return s.translate(key, args, false)
}

// TranslateMarkup returns the markup for a key, with its arguments escaped. It is [System.Translate] for a style with Markup.
func (s *System) TranslateMarkup(key string, args map[string]any) string {
	return s.translate(key, args, true)
}

func (s *System) translate(key string, args map[string]any, markup bool) string {
	table, m := lookUp(s.currentCatalog().chain, key)
	if m == nil && markup {
		return Escape(key)
	}
	if m == nil {
		return key
	}
	form := otherForm
	if m.plural {
		form = table.formFor(args[countArg])
	}
	if m.forms[form] == "" {
		form = otherForm
	}
	return s.filler.fill(m.forms[form], args, markup, table.rightToLeft)
}

// formFor returns the name of the plural form that a count takes in the language.
func (t *translation) formFor(count any) string {
	const mostKnown = 4096
	t.digits = appendValue(t.digits[:0], count)
	if form, known := t.knownForms[string(t.digits)]; known {
		return form
	}
	// The library keeps its rules to itself, so it is asked for a message whose forms are their own names.
	names := &i18n.Message{ID: "form", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: otherForm}
	digits := string(t.digits)
	if _, err := strconv.ParseFloat(digits, 64); err != nil || len(digits) > maxCountDigits {
		return otherForm
	}
	request := &i18n.LocalizeConfig{DefaultMessage: names, PluralCount: digits, TemplateParser: template.IdentityParser{}}
	form, err := t.plurals.Localize(request)
	if err != nil { // as for NaN
		form = otherForm
	}
	if len(t.knownForms) >= mostKnown {
		clear(t.knownForms)
	}
	t.knownForms[digits] = form
	return form
}

func isRightToLeft(tag language.Tag) bool {
	script, _ := tag.Script()
	return slices.Contains([]string{"Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"}, script.String())
}
