package realmtest

import (
	"errors"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/realm"
)

// Keys taps each key in turn, and gives the game a few frames to answer.
func (p *Player) Keys(keys ...input.Button) {
	for _, key := range keys {
		input.From(p.Engine.Host).Tap(key)
		p.Wait(0.15)
	}
}

// Wait lets some seconds pass, in frames of a twentieth of a second, which makes tests quicker.
func (p *Player) Wait(seconds float64) {
	for range int(seconds*20 + 0.5) {
		p.Engine.Step(0.05)
	}
}

// Write types some letters.
func (p *Player) Write(letters string) {
	input.From(p.Engine.Host).Type(letters)
	p.Engine.Frames(2)
}

// Type types a word, and then Enter.
func (p *Player) Type(word string) {
	p.Write(word)
	p.Keys(input.Enter)
}

// Screen saves a screenshot if the variable REALM_SHOTS names a folder for it, which is how the manual's pictures are
// made. The file is GAME-NAME.png, where GAME is the folder that the test runs in.
func (p *Player) Screen(name string) {
	p.t.Helper()
	folder := os.Getenv("REALM_SHOTS")
	if folder == "" {
		return
	}
	gameFolder, err := os.Getwd()
	if err != nil {
		p.t.Fatal(err)
	}
	file, err := os.Create(filepath.Join(folder, filepath.Base(gameFolder)+"-"+name+".png"))
	if err != nil {
		p.t.Fatal(err)
	}
	encodeErr := png.Encode(file, render.From(p.Engine.Host).Screenshot())
	closeErr := file.Close()
	if err := errors.Join(encodeErr, closeErr); err != nil {
		p.t.Fatal(err)
	}
}

// PlayOpening goes through the title and the prologue, and walks into the first person, which starts a conversation.
func (p *Player) PlayOpening() {
	p.t.Helper()
	p.Screen("title")
	p.Keys(input.Enter)
	p.Screen("prologue")
	p.Keys(input.Enter, input.Up, input.Right, input.Right)
}

// PlayCamp leaves a conversation on the first morning, saves, camps until dark, and loads from the menu.
func (p *Player) PlayCamp() {
	p.t.Helper()
	p.Keys(input.Escape, "f5", "c", input.Down)
	p.Screen("camp")
	p.Keys(input.Down, input.Enter)
	p.Want("hour==20")
	p.Keys(input.Escape, input.Down, input.Down, input.Enter)
	p.Want("hour==8")
}

// PlayVictory takes a battle's first turns by hand, lets it win itself, and leaves its last screen.
// The battle's picture is taken some seconds in.
func (p *Player) PlayVictory(seconds float64) {
	p.t.Helper()
	p.Keys(input.Enter, input.Enter, input.Enter, input.Enter, input.Tab, "g", "z")
	p.Wait(seconds)
	p.Screen("battle")
	p.await("the battle's end", func(s realm.State) bool { return s.Battle == nil })
	p.Wait(0.1)
	p.Screen("victory")
	p.Keys(input.Enter)
}

// PlayDefeat lets a hopeless battle play itself, and goes through the screens that follow.
func (p *Player) PlayDefeat() {
	p.t.Helper()
	p.Keys("z")
	p.await("a defeat", func(s realm.State) bool { return s.Over })
	p.Keys(input.Enter)
	p.Screen("defeat")
	p.Keys(input.Enter)
}

// PlayEnding types the word that sets the goal's flag, and goes back to the title.
func (p *Player) PlayEnding(word, flag string) {
	p.t.Helper()
	p.Engine.Frames(1)
	p.Type(word)
	p.Screen("ending")
	p.Want(flag)
	p.Keys(input.Enter)
	p.Want("!" + flag)
}

// await lets frames pass until done is true, for up to ten minutes of the game's time.
func (p *Player) await(what string, done func(realm.State) bool) {
	p.t.Helper()
	const checkEvery, limit = 0.2, 600 // seconds
	for checks := 0; !done(p.State()); checks++ {
		p.Wait(checkEvery)
		if checks == limit/checkEvery {
			p.t.Fatalf("%s never comes, in %+v", what, p.State())
		}
	}
}

// Mash taps random keys in a new game, and in one to which some effects are applied. No script may raise an error.
func Mash(t *testing.T, effects string, opts ...jengine.Option) {
	t.Helper()
	keys := []input.Button{
		input.Up, input.Down, input.Left, input.Right, input.Enter, input.Enter, input.Tab, input.Backspace, input.Escape,
		"c", "f", "g", "z", "f5", "f9",
	}
	texts := []string{"", "", "", "job", " ", "%é("} // half the time, nothing is typed
	for seed, effect := range []string{"", effects} {
		p := Begin(t, 1, opts...)
		p.Do("effect", effect)
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		keyboard := input.From(p.Engine.Host)
		for i := 0; i < 100 && !p.Engine.Quitting(); i++ {
			keyboard.Tap(keys[random.IntN(len(keys))])
			keyboard.Type(texts[random.IntN(len(texts))])
			p.Engine.Step(0.1)
		}
		if errs := p.Engine.Errors(); len(errs) > 0 {
			t.Fatalf("after %q: %v", effect, errs)
		}
	}
}
