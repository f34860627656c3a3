package check_test

import (
	"strings"
	"testing"
)

func TestMissingKeysAndCharactersAreFound(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{
		"project.jengine": `{"packages": [{"name": "jengine-text"}]}`,
		"assets/translations/en.json": `{"play": "Play", "quit": "Quit", "hi": "Hi {name}",
			"coins": {"one": "a coin", "other": "{count} coins"}}`,
		"assets/translations/en-GB.json": `{"quit": "Leave"}`,
		"assets/translations/ru.json": `{"play": "[colour=#f00]Играть", "quit": "Выход", "hi": "Привет {nmae}", "old": "x",
			"coins": {"one": "a", "few": "b", "other": "c"}}`,
		"assets/translations/ja.json": "{\"hi\": \"Hi\",\n\"play\": \"遊\"}",
		"assets/translations/de.json": `{"play": 5}`,
		"assets/scenes/main.scene": `{"entities": [{"name": "A", "components": {"label": {"key": "paly"}}},
			{"name": "B", "components": {"label": {"key": "play", "markup": true}}}, {"name": "C", "components": {"label": {"text": "ب"}}}]}`,
		"assets/a.lua": "-- Text.translate('gone')\nprint(Text.translate('qiut'), Text.translate('level.' .. 1), Text.translate(\"hi\", {}))",
	})
	wanted := []string{
		`fault: translations/de.json:1:`,
		`warning: translations/de.json:1:1: there is no translation for "coins", "hi", "play", "quit"`,
		`warning: translations/ja.json:1:1: there is no translation for "coins", "quit"`,
		`no font has U+904A '遊': add one that does to settings.text.fonts`,
		`"coins" lacks the plural form "many", which ru needs`,
		`"hi" has {nmae}, which the source language's text does not; did you mean "name"?`,
		`there is no translation for "old" in the source language`,
		`scenes/main.scene: entity "A": there is no translation for "paly"; did you mean "play"?`,
		`entity "B": "play" in ru: markup at character 1`,
		`entity "B": "play" in ja: no font has U+904A`,
		`entity "C": no font has U+0628`,
		`a.lua:2: there is no translation for "qiut"; did you mean "quit"?`,
	}
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("it did not find %s", want)
		}
	}
	if t.Failed() || strings.Count(strings.TrimSpace(got), "\n")+1 != len(wanted) {
		t.Errorf("it found:\n%s", got)
	}
}

func TestAGamesOwnTranslationsAreLeftAlone(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{
		"project.jengine":                  `{}`,
		"assets/translations/strings.json": `[1, 2]`,
		"assets/a.lua":                     "local Text = require('words')\nprint(Text.translate('own'))",
		"assets/words.lua":                 "return { translate = print }",
	})
	if got != "" {
		t.Errorf("it found:\n%s", got)
	}
}
