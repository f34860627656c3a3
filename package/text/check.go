package text

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
	"golang.org/x/text/language"
)

// ErrMissingKey is the cause of a check's finding that a key has no translation.
var ErrMissingKey = errors.New("there is no translation")

// ErrMissingCharacter is the cause of a check's finding that no font has a character.
var ErrMissingCharacter = errors.New("no font has")

// maxListed is how many keys or characters one finding names.
const maxListed = 8

// CheckTranslations looks for mistakes in the project's fonts and translations, as jengine check does.
// faults are files that cannot be read. gaps are keys that one language has and another lacks, plural forms that a language
// needs, placeholders that the source language does not have, and characters that are neither in the project's fonts nor in some others.
func (s *System) CheckTranslations(otherFonts []pack.Asset) (faults, gaps []error) {
	c := &s.catalog
	if c.tables == nil {
		s.readTranslations()
	}
	faults = slices.Clone(c.errs)
	fonts, err := s.fonts.list(slices.Concat(s.projectFonts(), otherFonts))
	if err != nil {
		faults = append(faults, err)
	}
	source := c.tablesFor(language.Make(s.settings.Source))
	if len(source) == 0 && len(c.tables) > 0 {
		gaps = append(gaps, fmt.Errorf("%w for the source language, %q: add its file, or change settings.text.source",
			ErrMissingKey, s.settings.Source))
	}
	for _, tag := range slices.Sorted(maps.Keys(c.tables)) {
		table := c.tables[tag]
		gaps = append(gaps, c.missingKeys(table, source))
		gaps = append(gaps, table.checkMessages(source)...)
		if fonts != nil && fonts.system == nil { // what a player's machine has cannot be known here
			gaps = append(gaps, s.missingCharacters(table, fonts))
		}
	}
	return faults, slices.DeleteFunc(gaps, func(err error) bool { return err == nil })
}

func lookUp(tables []*translation, key string) (*translation, *message) {
	for _, table := range tables {
		if m := table.messages[key]; m != nil {
			return table, m
		}
	}
	return nil, nil
}

func (t *translation) keys() []string { return slices.Sorted(maps.Keys(t.messages)) }

// missingKeys names the source language's keys that a reader of another would see untranslated.
func (c *catalog) missingKeys(table *translation, source []*translation) error {
	readable := c.tablesFor(table.tag)
	var missing []string
	for _, sourceTable := range source {
		for key := range sourceTable.messages {
			if _, m := lookUp(readable, key); m == nil {
				missing = append(missing, fmt.Sprintf("%q", key))
			}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	slices.Sort(missing)
	return table.file.Locate(fmt.Errorf("%w for %s", ErrMissingKey, listed(slices.Compact(missing))))
}

func listed(items []string) string {
	if len(items) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxListed], ", "), len(items)-maxListed)
	}
	return strings.Join(items, ", ")
}

// checkMessages compares each message with the source language's, and with the plural forms that its own language has.
func (t *translation) checkMessages(source []*translation) []error {
	var errs []error
	needed := t.neededForms()
	for _, key := range t.keys() {
		m := t.messages[key]
		found := func(err error) { errs = append(errs, m.file.Locate(err, m.path...)) }
		for _, form := range needed {
			if m.plural && m.forms[form] == "" {
				found(fmt.Errorf("%q lacks the plural form %q, which %s needs", key, form, t.tag))
			}
		}
		_, original := lookUp(source, key)
		if original == nil {
			if len(source) > 0 {
				found(fmt.Errorf("%w for %q in the source language", ErrMissingKey, key))
			}
			continue
		}
		known := append(original.placeholders(), countArg)
		for _, name := range m.placeholders() {
			if !slices.Contains(known, name) {
				found(fmt.Errorf("%q has {%s}, which the source language's text does not%s", key, name, plaindata.Hint(name, known)))
			}
		}
	}
	return errs
}

// neededForms returns the plural forms of the whole numbers up to a few hundred, by which every language has shown its pattern.
func (t *translation) neededForms() []string {
	var forms []string
	for count := range 300 {
		if form := t.formFor(count); !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return forms
}

// placeholders returns the sorted names that any of the message's forms has.
func (m *message) placeholders() []string {
	var names []string
	for _, text := range m.forms {
		for text != "" {
			_, placeholder, rest := nextPlaceholder(text)
			text = rest
			if placeholder != "" {
				names = append(names, nameOf(placeholder))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// missingCharacters gives one finding for a language, at the first message that shows a box.
func (s *System) missingCharacters(table *translation, fonts *fontList) (err error) {
	defer recoverDamage(&err)
	var first *message
	missing := map[rune]bool{}
	for _, key := range table.keys() {
		m := table.messages[key]
		for _, text := range m.forms {
			for _, r := range s.missingFrom(text, fonts) {
				missing[r] = true
				first = cmp.Or(first, m)
			}
		}
	}
	if first == nil {
		return nil
	}
	err = fmt.Errorf("%w: add one that does to settings.text.fonts", missingCharacterError(slices.Sorted(maps.Keys(missing))))
	return first.file.Locate(err, first.path...)
}

// missingFrom picks fonts for a text as a layout would, without shaping it.
func (s *System) missingFrom(text string, fonts *fontList) []rune {
	look := &span{fonts: fonts}
	b := builder{shaper: &s.shaper, style: &Style{}, base: look, source: readPlain(text, look), layout: &Layout{}}
	for start := 0; ; {
		p, next := b.nextParagraph(start)
		if p.last {
			return b.layout.missing
		}
		start = next
	}
}

func missingCharacterError(missing []rune) error {
	var names []string
	for _, r := range missing {
		names = append(names, fmt.Sprintf("%#U", r))
	}
	return fmt.Errorf("%w %s", ErrMissingCharacter, listed(names))
}

// CheckLabel returns what would be wrong with a label in any language: a key that has no text, bad markup in a
// translation, and characters that its fonts lack. It does not change the language.
func (s *System) CheckLabel(l *Label) []error {
	if l.Key == "" {
		return s.checkContent("", s.contentOf(l), &l.Style)
	}
	c := s.translations()
	var errs []error
	if source := c.tablesFor(language.Make(s.settings.Source)); !hasKey(source, l.Key) {
		var keys []string
		for _, table := range source {
			keys = append(keys, table.keys()...)
		}
		errs = append(errs, fmt.Errorf("%w for %q%s", ErrMissingKey, l.Key, plaindata.Hint(l.Key, keys)))
	}
	for _, tag := range slices.Sorted(maps.Keys(c.tables)) {
		if m := c.tables[tag].messages[l.Key]; m != nil {
			for _, form := range slices.Sorted(maps.Keys(m.forms)) {
				content := s.filler.fill(m.forms[form], l.Args, l.Markup, false)
				errs = append(errs, s.checkContent(fmt.Sprintf("%q in %s: ", l.Key, tag), content, &l.Style)...)
			}
		}
	}
	return errs
}

func hasKey(tables []*translation, key string) bool {
	_, m := lookUp(tables, key)
	return m != nil
}

func (s *System) checkContent(prefix, content string, style *Style) []error {
	layout, err := s.Layout(content, style)
	usesSystem := slices.Contains(slices.Concat(style.Fonts, s.projectFonts()), SystemFonts)
	if err == nil && len(layout.missing) > 0 && !usesSystem {
		err = missingCharacterError(layout.missing)
	}
	if err != nil {
		return []error{fmt.Errorf("%s%w", prefix, err)}
	}
	return nil
}
