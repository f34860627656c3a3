package text_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
)

func translations() map[string]string {
	return map[string]string{
		"translations/en.json": `{"menu": {"play": "Play", "quit": "Quit"}, "hello": "[color=#f00]Hello[/color] {name}, 5 left",
			"coins": {"one": "{count} coin", "other": "{count} coins"}, "braces": "{{name}} { name } {unknown} {"}`,
		"translations/fr.json":    "\uFEFF" + `{"menu.play": "Jouer", "menu.quit": "", "coins": {"one": "{count} pièce", "other": "{count} pièces"}}`,
		"translations/fr_CA.json": `{"menu": {"quit": "Sortir"}}`,
		"translations/ru.json":    `{"coins": {"one": "one", "few": "few", "many": "many", "other": "other"}}`,
		"translations/ar.json":    `{"coins": {"zero": "zero", "one": "one", "two": "two", "few": "few", "other": "other"}}`,
		"translations/._en.json":  "\x00\x05",
		"translations/notes.txt":  "for translators",
	}
}

func (g *game) speak(tag string) {
	g.t.Helper()
	if err := g.text.SetLanguage(tag); err != nil {
		g.t.Fatal(err)
	}
}

func TestAKeyFallsBackThroughLanguages(t *testing.T) {
	t.Parallel()
	g := start(t, translations())
	for _, c := range [][3]string{
		{"en", "menu.play", "Play"}, {"fr", "menu.play", "Jouer"}, {"fr-CA", "menu.play", "Jouer"}, {"fr_ca", "menu.quit", "Sortir"},
		{"ru", "menu.quit", "Quit"}, {"de", "menu.play", "Play"}, {"fr", "no.such", "no.such"},
	} {
		g.speak(c[0])
		if got := g.text.Translate(c[1], nil); got != c[2] {
			t.Errorf("%s in %s is %q, want %q", c[1], c[0], got, c[2])
		}
	}
	if got := g.text.Languages(); !slices.Equal(got, []string{"ar", "en", "fr", "fr-CA", "ru"}) {
		t.Errorf("the languages are %q", got)
	}
	for tag, want := range map[string]bool{"ar": true, "he": true, "fa-IR": true, "en": false, "ja": false} {
		g.speak(tag)
		if g.text.RightToLeft() != want {
			t.Errorf("RightToLeft is wrong for %s", tag)
		}
	}
	enginetest.Contains(t, g.text.SetLanguage("French!"), `"French!" is not a language tag`)
}

func TestPluralsFollowEachLanguagesRules(t *testing.T) {
	t.Parallel()
	g := start(t, translations())
	for _, c := range []struct {
		tag   string
		count any
		want  string
	}{
		{"en", 1, "1 coin"}, {"en", 1.0, "1 coin"}, {"en", 0, "0 coins"}, {"en", 1.5, "1.5 coins"}, {"en", -1, "-1 coin"},
		{"en", 1e6, "1000000 coins"}, {"en", "many", "many coins"}, {"en", "", " coins"}, {"fr", 0, "0 pièce"}, {"fr", uint8(2), "2 pièces"},
		{"ru", 21, "one"}, {"ru", 3, "few"}, {"ru", 11, "many"}, {"ar", 0, "zero"}, {"ar", 2, "two"}, {"ar", 11, "other"},
		{"ja", 1, "1 coin"}, // the English text, by English rules
	} {
		g.speak(c.tag)
		if got := g.text.Translate("coins", map[string]any{"count": c.count}); got != c.want {
			t.Errorf("%v in %s gives %q, want %q", c.count, c.tag, got, c.want)
		}
	}
}

func TestANameStaysText(t *testing.T) {
	t.Parallel()
	g := start(t, translations(), worldFonts(t)...)
	for _, name := range []string{"[/color][size=900]", "{name} {{.count}} %s", "[", "]["} {
		args := map[string]any{"name": name}
		g.wantLines(g.text.TranslateMarkup("hello", args), text.Style{Markup: true}, "Hello "+name+", 5 left")
		g.wantLines(g.text.FormatMarkup("[size=9]{name}[/size]", args), text.Style{Markup: true}, name)
		if got := g.text.Translate("braces", args); got != "{name} "+name+" {unknown} {" {
			t.Errorf("with %q the braces give %q", name, got)
		}
	}
	g.wantLines(g.text.TranslateMarkup("[no key]", nil), text.Style{Markup: true}, "[no key]")
	// None of these may pull the 5 before the name, or turn the rest of the sentence round.
	for _, name := range []string{"אב", "\u202Eba", "\u2069\u202Eba", "\u2067\u2067אב"} {
		content := g.text.Format("hi {name}, 5 left", map[string]any{"name": name})
		if got := fromTheLeft(g.layout(content, text.Style{}), content); got != "hi בא, 5 left" && got != "hi ab, 5 left" {
			t.Errorf("with %+q it stands as %+q", name, got)
		}
	}
}

func TestABadFileIsReportedOnceAndTheRestStillWorks(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"de.json", "{\n\"a\": }", "translations/de.json:2:"},
		{"de.json", "{\n\"a\": {\"b\": 5}}", "translations/de.json:2:"},
		{"de.json", `["a"]`, "want an object of keys"},
		{"deutsch (copy).json", `{}`, "must be named for its language"},
	} {
		files := translations()
		files["translations/"+c[0]] = c[1]
		g := start(t, files)
		for range 2 {
			if got := g.text.Translate("menu.play", nil); got != "Play" {
				t.Errorf("it gives %q", got)
			}
		}
		g.WantError(c[2])
	}
}

func TestSettingsFilesAndGoTogether(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"project.jengine":      {Data: []byte(`{"settings": {"text": {"source": "fr", "language": "qaa", "translations": "./words/"}}}`)},
		"assets/words/fr.json": {Data: []byte(`{"a": "fichier"}`)},
	}
	g := startWith(t, jengine.WithPackages(text.New()), jengine.WithProject(files))
	for tag, file := range map[string]string{"fr": `{"a": "go", "b": "go"}`, "qaa": `{"c": {"one": "zug", "other": "zugs"}}`} {
		if err := g.text.AddTranslations(tag, []byte(file)); err != nil {
			t.Fatal(err)
		}
	}
	says := func() string {
		return fmt.Sprintln(g.text.Translate("a", nil), g.text.Translate("b", nil), g.text.Translate("c", map[string]any{"count": 1}))
	}
	if got := says(); got != "fichier go zug\n" {
		t.Errorf("it says %q", got)
	}
	files["assets/words/fr.json"].Data = []byte(`{"a": "neuf"}`)
	if err := g.Reload("words/fr.json"); err != nil || says() != "neuf go zug\n" {
		t.Errorf("once saved it says %q: %v", says(), err)
	}
}

func TestBadSettingsAreReportedAndTheDefaultsUsed(t *testing.T) {
	t.Parallel()
	project := fstest.MapFS{"project.jengine": {Data: []byte(`{"settings": {"text": {"size": -3, "source": "pt_br", "language": "?"}}}`)}}
	engine, err := jengine.New(jengine.WithPackages(text.New()), jengine.WithProject(project), jengine.WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	enginetest.Contains(t, engine.Host().Err(), "settings.text.size must be", `settings.text.language: "?"`)
	s := text.From(engine.Host())
	if _, err := s.Layout("a", nil); err != nil || s.Language() != "pt-BR" {
		t.Errorf("the language is %q: %v", s.Language(), err)
	}
}

func TestWithTheSystemsFontsNoCharacterIsReportedMissing(t *testing.T) {
	t.Parallel()
	files := map[string]string{"translations/en.json": `{"title": "日本"}`}
	if _, gaps := start(t, files).text.CheckTranslations(nil); len(gaps) != 1 {
		t.Errorf("with the built-in font alone, the gaps are %v", gaps)
	}
	if _, gaps := start(t, files, text.WithSystemFonts()).text.CheckTranslations(nil); len(gaps) != 0 {
		t.Errorf("the gaps are %v", gaps)
	}
}

func TestTheLanguageIsRewoundButOutlastsASave(t *testing.T) {
	t.Parallel()
	g := start(t, translations())
	g.speak("fr")
	g.Frames(1)
	save := g.SaveJSON()
	var before pack.Snapshot
	g.Report(g.Snapshot(&before))
	g.speak("ru")
	g.Report(g.LoadJSON(save))
	loaded := g.text.Language()
	g.Report(g.Restore(&before))
	if loaded != "ru" || g.text.Language() != "fr" {
		t.Errorf("the language is %s after a load and %s after a rewind, want ru and fr", loaded, g.text.Language())
	}
}
