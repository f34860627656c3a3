package text_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/text"
)

// A label with a key follows the language. A project would keep these in assets/translations.
func Example() {
	eng, err := jengine.New(jengine.WithPackages(text.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	texts := text.From(h)
	h.Report(texts.AddTranslations("en", []byte(`{"coins": {"one": "{count} coin", "other": "{count} coins"}}`)))
	h.Report(texts.AddTranslations("fr", []byte(`{"coins": {"one": "{count} pièce", "other": "{count} pièces"}}`)))

	purse := h.Spawn(text.Label{Key: "coins", Args: map[string]any{"count": 0}})
	for _, language := range texts.Languages() {
		h.Report(texts.SetLanguage(language))
		shown, err := texts.LayoutOf(purse)
		fmt.Println(shown.Lines(), err)
	}
	// Output:
	// [0 coins] <nil>
	// [0 pièce] <nil>
}

func ExampleSystem_Layout() {
	eng, err := jengine.New(jengine.WithPackages(text.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	style := text.Style{Size: 16, Wrap: 120, MaxLines: 2}
	layout, err := text.From(eng.Host()).Layout("The lantern gutters, and the stairs go down.", &style)
	fmt.Printf("%q %v %v\n", layout.Lines(), layout.Truncated(), err)
	// Output: ["The lantern" "gutters, and th…"] true <nil>
}

// What a player has written goes into markup as an argument, so it is never read as a tag.
func ExampleSystem_FormatMarkup() {
	eng, err := jengine.New(jengine.WithPackages(text.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	fmt.Println(text.From(eng.Host()).FormatMarkup("[color=#fc0]{name}[/color] wins", map[string]any{"name": "[size=99]"}))
	// Output: [color=#fc0][[size=99][/color] wins
}
