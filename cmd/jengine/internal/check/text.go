package check

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/catalog"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/script/plaindata"
)

var (
	// translatedKey matches a call whose key is all in one string. It captures the call, and the key with its quotes.
	translatedKey = regexp.MustCompile(`\b(Text\.translate(?:_markup)?|text_translate(?:_markup)?|Translate(?:Markup)?)\(\s*(` +
		quotedOnOneLine + `)\s*[,)]|\b(Text\.set_key|text_set_key|SetKey)\([^,()]*,\s*(` + quotedOnOneLine + `)\s*[,)]`)
	// These match Go that gives package text what the check cannot see.
	addsFonts        = regexp.MustCompile(`\b(?:WithFont|WithSystemFonts|AddFont)\(`)
	addsTranslations = regexp.MustCompile(`\bAddTranslations\(`)
	importsText      = regexp.MustCompile(`"` + catalog.Module + `/package/(?:text|ui)"`)
)

// textUse is what a project does with package text.
type textUse struct {
	used  bool
	fonts []pack.Asset // the files that its scenes and code name
}

// goMatches reports whether any of the game's Go does.
func (c *checker) goMatches(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(c.program.goFiles, func(file string) bool {
		source, _ := os.ReadFile(file) // checkMentions reports any error
		return pattern.Match(source)
	})
}

// mayBeFontFromGo reports whether an error is only that a font has no file, in a game whose Go adds fonts.
func (c *checker) mayBeFontFromGo(err error) bool {
	return errors.Is(err, text.ErrNoFont) && c.goMatches(addsFonts)
}

// addTextGap warns of what a player would see go wrong, unless the game's Go may supply what is missing.
func (c *checker) addTextGap(place string, err error) {
	switch {
	case errors.Is(err, text.ErrMissingCharacter) && c.goMatches(addsFonts):
	case errors.Is(err, text.ErrMissingKey) && place != "" && c.goMatches(addsTranslations):
	case c.mayBeFontFromGo(err):
	case place == "":
		c.add(Warning, err)
	default:
		c.add(Warning, fmt.Errorf("%s: %w", place, err))
	}
}

// checkLabels checks the labels of a file in every language.
func (c *checker) checkLabels(file string) {
	for e, row := range ecs.NewQuery1[text.Label](c.host.World()).All() {
		c.textUse.used = true
		for _, err := range text.From(c.host).CheckLabel(row.A) {
			c.addTextGap(file+": "+c.host.Describe(e), err)
		}
	}
}

// checkText checks the keys that code asks for, and the translations. A project that shows no sign of using package
// text is left alone, since a folder named translations may be its own.
func (c *checker) checkText() {
	for _, name := range c.assets {
		isScript := c.backendOf(name) != nil
		if isScript || isEntityFile(name) || isTable(name) {
			source, _ := c.host.ReadFile(name) // checkFile has reported any error
			c.scanForText(name, string(plaindata.Text(source)), isScript)
		}
	}
	for _, file := range c.program.goFiles {
		source, _ := os.ReadFile(file) // checkMentions reports any error
		if importsText.Match(source) && !strings.HasSuffix(file, "_test.go") {
			c.textUse.used = true
			c.scanForText(filepath.Base(file), string(source), true)
		}
	}
	if _, set := c.project.Settings["text"]; !set && !c.textUse.used && !c.lists(text.Name) {
		return
	}
	faults, gaps := text.From(c.host).CheckTranslations(c.textUse.fonts)
	for _, err := range faults {
		c.addError(err)
	}
	for _, err := range gaps {
		c.addTextGap("", err)
	}
}

// scanForText notes the fonts that a file names and, if it is code, checks the keys that it translates.
func (c *checker) scanForText(file, source string, isCode bool) {
	isCode = isCode && !declares(codeOf(file, source), "Text")
	number := 0
	for line := range strings.Lines(source) {
		number++
		for _, match := range quotedText.FindAllStringSubmatch(line, -1) {
			c.noteFont(unquoted(match[2]))
		}
		if code := strings.TrimSpace(line); !isCode || strings.HasPrefix(code, "--") || strings.HasPrefix(code, "//") {
			continue
		}
		for _, match := range translatedKey.FindAllStringSubmatch(line, -1) {
			if call := match[1] + match[3]; extension(file) == ".go" || strings.HasPrefix(strings.ToLower(call), "text") {
				c.checkKey(fmt.Sprintf("%s:%d", file, number), unquoted(match[2]+match[4]))
			}
		}
	}
}

func unquoted(quoted string) string { return quoted[1 : len(quoted)-1] }

func (c *checker) noteFont(name string) {
	file, _, _ := strings.Cut(name, "#")
	isFont := slices.Contains([]string{".ttf", ".otf", ".woff", ".ttc", ".otc", ".fnt"}, extension(file))
	if isFont && slices.Contains(c.assets, plaindata.CleanPath(file)) && !slices.Contains(c.textUse.fonts, pack.Asset(name)) {
		c.textUse.fonts = append(c.textUse.fonts, pack.Asset(name))
	}
}

// checkKey looks only for the key, since the style that code draws it in is not known.
func (c *checker) checkKey(place, key string) {
	c.textUse.used = true
	for _, err := range text.From(c.host).CheckLabel(&text.Label{Key: key}) {
		if errors.Is(err, text.ErrMissingKey) {
			c.addTextGap(place, err)
		}
	}
}
