package text

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// catalog is every language's translations. Its files are read when one is first asked for.
type catalog struct {
	added  []translationFile       // from Go
	tables map[string]*translation // by language tag; nil until the files are read
	errs   []error                 // from reading them

	// What has been worked out for the current language.
	current     string
	chain       []*translation
	rightToLeft bool
}

type translationFile struct {
	tag  language.Tag
	file *plaindata.JSONFile
}

// translation is one language's messages.
type translation struct {
	tag         language.Tag
	messages    map[string]*message
	rightToLeft bool
	file        *plaindata.JSONFile // the last that was read

	plurals    *i18n.Localizer   // knows the language's plural rules
	knownForms map[string]string // by count
	digits     []byte
}

// message is the text for one key.
type message struct {
	forms  map[string]string // by plural form; a message with no plural has only "other"
	plural bool
	file   *plaindata.JSONFile
	path   []string
}

func pluralForms() []string { return []string{"zero", "one", "two", "few", "many", otherForm} }

func (c *catalog) forgetFiles() { *c = catalog{added: c.added} }

func parseLanguage(tag string) (language.Tag, error) {
	parsed, err := language.Parse(tag)
	if err != nil {
		return parsed, fmt.Errorf("%.40q is not a language tag, such as en or pt-BR", tag)
	}
	return parsed, nil
}

// AddTranslations adds a language's messages from the bytes of a JSON file, over any with the same keys.
// It suits a package with words of its own, and a game with no assets folder. The project's files come before these.
func (s *System) AddTranslations(tag string, file []byte) error {
	parsed, err := parseLanguage(tag)
	if err != nil {
		return err
	}
	document, err := plaindata.ParseJSON("translations for "+tag, file)
	if err != nil {
		return err
	}
	if err := newTranslation(parsed).read(document); err != nil {
		return err
	}
	s.catalog.added = append(s.catalog.added, translationFile{tag: parsed, file: document})
	s.catalog.forgetFiles()
	return nil
}

// translations returns the catalog, with its files read. What is wrong with those is reported once.
func (s *System) translations() *catalog {
	c := &s.catalog
	if c.tables == nil {
		s.readTranslations()
		for _, err := range c.errs {
			s.host.Report(err)
		}
	}
	return c
}

func (s *System) readTranslations() {
	c := &s.catalog
	c.tables = map[string]*translation{}
	files, errs := s.translationFiles()
	for _, f := range slices.Concat(c.added, files) {
		name := f.tag.String()
		if c.tables[name] == nil {
			c.tables[name] = newTranslation(f.tag)
		}
		errs = append(errs, c.tables[name].read(f.file))
	}
	c.errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (s *System) translationFolder() string { return plaindata.CleanPath(s.settings.Translations) }

func (s *System) isTranslationFile(name string) bool {
	hidden := strings.HasPrefix(path.Base(name), ".") // such as the "._en.json" that macOS leaves
	return path.Dir(name) == s.translationFolder() && strings.EqualFold(path.Ext(name), ".json") && !hidden
}

// translationFiles reads the project's files. One that is bad is left out, with an error.
func (s *System) translationFiles() (files []translationFile, errs []error) {
	folder := s.host.Assets()
	if folder == nil {
		return nil, nil
	}
	entries, err := fs.ReadDir(folder, s.translationFolder())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []error{err}
	}
	for _, entry := range entries {
		name := path.Join(s.translationFolder(), entry.Name())
		if !s.isTranslationFile(name) {
			continue
		}
		tag, err := parseLanguage(strings.TrimSuffix(entry.Name(), path.Ext(name)))
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: the file must be named for its language: %w", name, err))
			continue
		}
		document, err := plaindata.ReadJSON(folder, name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		files = append(files, translationFile{tag: tag, file: document})
	}
	return files, errs
}

func newTranslation(tag language.Tag) *translation {
	// A language whose plural rules are not known, such as a made-up one, takes those of English.
	rules := tag
	if i18n.NewBundle(tag).AddMessages(tag) != nil {
		rules = language.English
	}
	return &translation{
		tag: tag, messages: map[string]*message{}, rightToLeft: isRightToLeft(tag),
		plurals: i18n.NewLocalizer(i18n.NewBundle(rules)), knownForms: map[string]string{},
	}
}

// read adds a file's messages. The good ones are kept even if some are bad.
func (t *translation) read(file *plaindata.JSONFile) error {
	t.file = file
	group, ok := file.Data.(map[string]any)
	if !ok {
		return file.Locate(plaindata.Mismatch("an object of keys and their texts", file.Data))
	}
	return t.readGroup(file, group, nil)
}

// readGroup reads an object whose keys follow others, with dots between.
func (t *translation) readGroup(file *plaindata.JSONFile, group map[string]any, above []string) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(group)) {
		at := slices.Concat(above, []string{name})
		switch value := group[name].(type) {
		case string:
			t.add(&message{forms: map[string]string{otherForm: value}, file: file, path: at})
		case map[string]any:
			if forms, ok := asPlural(value); ok {
				t.add(&message{forms: forms, plural: true, file: file, path: at})
			} else {
				errs = append(errs, t.readGroup(file, value, at))
			}
		default:
			errs = append(errs, file.Locate(plaindata.Mismatch("a text, a plural or a group of keys", value), at...))
		}
	}
	return errors.Join(errs...)
}

// add leaves out a message that is empty, which is how tools export one that has not been translated yet.
func (t *translation) add(m *message) {
	if m.forms[otherForm] != "" {
		t.messages[strings.Join(m.path, ".")] = m
	}
}

// asPlural reads an object that has the form "other", and nothing but plural forms.
func asPlural(object map[string]any) (forms map[string]string, ok bool) {
	forms = map[string]string{}
	for name, value := range object {
		text, isText := value.(string)
		if !isText || !slices.Contains(pluralForms(), name) {
			return nil, false
		}
		forms[name] = text
	}
	_, ok = forms[otherForm]
	return forms, ok
}
