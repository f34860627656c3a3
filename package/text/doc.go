// Package text shapes, lays out and draws text in any script, and translates it. It is opt-in, since its shaper adds
// megabytes: pass [New] to jengine.WithPackages.
//
//	"label": { "text": "Score: {n}", "args": { "n": 0 }, "size": 24, "anchor": "top_right", "outline": "#000" }
//	"label": { "key": "intro", "markup": true, "wrap": 300, "speed": 40 }
//
// A [Label] is on the screen, anchored as the HUD's text is, or in the world. For one frame, a script calls Text.draw, and Go calls
// [System.Layout] and [System.Draw]. A [Style] is all that moves letters, and a [Paint] all that colours them.
//
// # Fonts
//
// A font is a TTF, OTF or WOFF file, one font of a collection ("cjk.ttc#1"; the first is #0), or a BMFont in text or XML with
// its pages beside it. [WithFont] and [System.AddFont] add one from memory. Each grapheme is drawn from the first font that has it, of:
//
//  1. the style's fonts;
//  2. the project's, from the setting "text" and then from [WithFont];
//  3. "default", which is Go Regular and has Latin, Greek and Cyrillic ("default-bold" is there to be named);
//  4. the machine's, if either list has "system".
//
// A character that none has shows as a box, or in a BMFont as a question mark. A line is as tall as the first font, or as the
// tallest that it uses. Emoji that are PNGs or layers of plain colour keep their colours. A BMFont is kerned, but its letters
// do not join. Its size is its own unless the style gives one: keep that a whole multiple.
//
// # Lines
//
// Letters are kerned, joined and reordered by the font's own rules, with HarfBuzz's results. Mixed directions follow Unicode's
// bidirectional algorithm, and wrapping follows its line-breaking rules. A word that is wider than the wrap is cut between graphemes.
// Spaces at a break take no room, a soft hyphen shows at a break, and a tab is four spaces. Lines are aligned within the longest,
// not within the wrap: place that box with a label's origin.
//
// # Markup
//
// Tags are read only if the style has Markup. They nest, and one that is left open runs to the end. A bad one is an error
// that gives its place.
//
//	[color=#ff8800]...[/color]
//	[font=fonts/bold.ttf]...[/font]     tried before the other fonts
//	[size=24]...[/size]
//	[img=icons.png#coin]                an image, or a frame of one, one em tall
//	[[                                  a plain [
//
// Never join a player's words to markup. Pass them as an argument, or through [Escape]. A placeholder inside a tag, as in
// "[img=icons.png#{item}]", becomes a part of that tag, so keep it for the game's own values.
//
// # Translations
//
// Each language is a file in assets/translations, named by its tag, as fr.json or pt-BR.json. Nested keys are joined with dots.
// An object of plural forms (zero, one, two, few, many and other, as Unicode gives them to the language) is picked from by the
// argument "count".
//
//	{ "menu": { "play": "Jouer" }, "coins": { "one": "{name} a {count} pièce", "other": "{name} a {count} pièces" } }
//
// A key is looked for in the current language, then in its other regions, then in the source language. An empty text counts as
// missing, and a key that is missing everywhere shows as itself. "{{" and "}}" are plain braces.
//
// An argument is never read for placeholders or tags. One that reads the other way from its sentence is put between the
// invisible U+2068 and U+2069, so that it cannot reorder its neighbours. Numbers are written with ASCII digits and a point.
//
// [System.SetLanguage] takes effect at once in every label that has a key. The project's setting "text" has these,
// shown with their defaults:
//
//	{ "fonts": [], "size": 16, "source": "en", "language": "", "translations": "translations" }
//
// jengine check reports missing keys, plural forms and characters, and misspelt placeholders. A game that adds fonts or
// translations in Go calls [System.CheckTranslations] and [System.CheckLabel] from a test instead.
//
// # State
//
// The language and each label's typewriter are a part of the game's state, though a save does not hold the language,
// which is the player's: keep that with their settings. Layout needs no drawing, and gives the same numbers on
// every machine, so the game may depend on it, unless it uses the system's fonts. Online, each player's language and
// fonts may differ: keep those out of the shared simulation.
//
// # Limits
//
// A text has at most 256 KiB, 32 fonts and 32 open tags. The size is at most 1,024, and letters of more than 256 pixels to the em
// are drawn at that and enlarged. A font is at most 64 MiB. Layouts stay cached while each frame uses less than 2 MiB of text, and glyphs
// while it uses less than 16 pages of 1,024 pixels a side. In a paragraph of more than 2,048 graphemes, a pair of brackets or
// isolates may be ordered as if it were two lone ones.
//
// A damaged font gives an error, as does one whose glyphs are made of too many others. A font that is built to be slow in its
// shaping rules or CFF outlines can still stall the game, so do not load one that another player sends.
//
// There is no vertical or justified text, no hinting, no hyphenation, and no dictionary for breaking Thai, Lao or Khmer: put U+200B
// between their words. WOFF 2 and binary BMFont files are refused, a variable font has only its default weight, and emoji
// in SVG or with gradients are drawn as plain outlines, if they have any.
package text
