// Package ui has menus and widgets that work by mouse, touch, keyboard and gamepad, in any language. It is opt-in, and needs
// package text: pass text.New and [New] to jengine.WithPackages. The manual's page on menus is the guide.
//
//	h.Spawn(ui.Panel(
//		ui.Title("Paused"),
//		ui.Slider{Label: "Volume", Value: 0.8}.OnChange(setVolume),
//		ui.Button{Label: "Quit"}.OnPress(h.Quit),
//	))
//
// A widget is an entity with a [Box] and one other component, so scene files, the inspector, tweens, snapshots and saves all work
// on it. Destroy it to close it, and hide or fade it with render's style. It needs no transform, and ignores one.
//
//   - Arrange: [Box], with [Column], [Row] and [Panel] for short; [Scroll], [Tabs] and [Modal].
//   - Show: [Label], [Title], [Image] and [Progress].
//   - Ask: [Button], [Toggle], [Slider], [Radio], [Dropdown], [List] and [Field]; [Drag] and [Drop].
//   - Ready-made: [Ask], [Dialogue], [Controls] for rebinding, and [TouchControls].
//   - Listen: each widget's OnChange or OnPress, or [On] with a hook such as [Changed].
//   - Look: [Theme].
//   - Test: [Tester], and [System.Find].
//
// Widgets read input as the frame starts, before the game does, and in a pause too. What they use does not reach the game.
// They go by their own layout and not by the picture, so they work in ticks.
//
// The project's setting "ui" names the theme, and the Z at which widgets are drawn. These are the defaults:
//
//	{ "theme": "", "z": 1000 }
//
// A radio group, a dropdown, tabs and a dialogue have at most 1,000 options, and a list's count is at most 1,048,576.
// A length in a theme is at most 4,096 pixels.
package ui
