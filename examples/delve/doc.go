// Delve is an action roguelite, in plain Go. The Brood Queen has swallowed the morning, and Wren goes down four floors to
// fetch it. On each, burst three nests to open the stairs. Relics fight by themselves: you choose which four to wear, and
// where to stand.
//
//	         Keyboard         Gamepad
//	Walk     WASD, arrows     the left stick, the cross
//	Dash     Space            A, the right bumper
//	Flare    E                X, the left bumper
//	Bag      Tab              Y
//	Pause    Escape           Start
//
// A touch screen gets a stick and buttons. With -autopilot the game plays itself, and leaves your saves alone.
//
// # Reading it
//
// Start at main.go, which puts the game together, and then game.go, whose step calls each rule in turn.
//
//   - What lasts from floor to floor: run.go.
//   - The dungeon: floors.go lists the floors, plan.go digs one, tiles.go paints its stone, and level.go furnishes it.
//   - The hero: hero.go walks and dashes, relics.go has the weapons, shots.go what they throw, and loot.go what is picked up.
//   - The brood: foes.go lists its kinds, horde.go sends it, and brains.go has those that do more than chase.
//   - The picture and the sound: draw.go, effects.go, hud.go, minimap.go, art.go and sounds.go.
//   - The menus: title.go, settings.go, menus.go (pausing, saving and talking) and bag.go.
//   - The bot: autopilot.go.
//
// The sprites, the words of both languages and the menus' theme are text, under assets.
//
// All that changes on a floor is in a component or in the kept variable of game.go, and drawing only reads it. So the engine
// can save, rewind and replay the game with no code for any field. The rules write a product as float64(x*y) before they
// add to it, so that a run is the same on every machine: see package portable.
package main
