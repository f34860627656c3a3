package text_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/package/text"
)

func FuzzTranslations(f *testing.F) {
	f.Add("fr", `{"a": {"one": "{count} pièce", "other": "[color=#f00]{name}[/color] {{x}}"}, "b": {"c": ""}}`, "1")
	f.Add("ar_EG", "\uFEFF"+`{"a": "{ name } سلام {", "b": [1]}`, "1e400")
	f.Add("x-pirate", `{"a": {"few": "{count}", "other": "{nmae}"}}`, "-2.50")
	f.Fuzz(func(t *testing.T, tag, file, count string) {
		g := start(t, map[string]string{"translations/en.json": `{"a": "{name}"}`})
		if err := g.text.AddTranslations(tag, []byte(file)); err != nil {
			if !strings.Contains(err.Error(), "translations for ") && !strings.Contains(err.Error(), "is not a language tag") {
				t.Fatalf("the error names no place: %v", err)
			}
			return
		}
		g.Report(g.text.SetLanguage(tag))
		if !g.text.HasKey("a") {
			t.Fatal("the source language's key is gone")
		}
		args := map[string]any{"count": count, "name": "[guest]"}
		g.text.Translate("a", args)
		g.text.CheckLabel(&text.Label{Key: "a", Args: args, Style: text.Style{Markup: true}})
		if faults, _ := g.text.CheckTranslations(nil); len(faults) > 0 {
			t.Fatalf("a file that was accepted has the faults %v", faults)
		}
	})
}

// An argument never becomes a tag or a placeholder, whatever it holds.
func FuzzFormat(f *testing.F) {
	f.Add("{name} has {{braces}} { name } {other} {", "[color=#f00]{name}")
	f.Add("سلام {name}}", "a\u2069\n\u202Eb[")
	g := start(f, nil)
	withoutFences := strings.NewReplacer("\u2068", "", "\u2069", "")
	f.Fuzz(func(t *testing.T, message, name string) {
		if len(message)*len(name) > 1<<14 { // the result could pass the limit of a text, and be cut short
			return
		}
		message, name = strings.ToValidUTF8(message, ""), strings.ToValidUTF8(name, "")
		args := map[string]any{"name": name}
		if got := g.text.Format("{name}", args); withoutFences.Replace(got) != withoutFences.Replace(name) {
			t.Fatalf("the argument came out as %q", got)
		}
		message = strings.ReplaceAll(message, "[", "")
		plain, markup := g.text.Format(message, args), g.text.FormatMarkup(message, args)
		if markup != text.Escape(plain) {
			t.Fatalf("%q is %q as markup", plain, markup)
		}
	})
}
