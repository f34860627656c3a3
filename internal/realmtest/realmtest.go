// Package realmtest plays the role-playing examples for their tests, through the commands that scripts use.
package realmtest

import (
	"errors"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/enginetest"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/realm"
)

// Player plays the realm on the entity named Game. It only reads the embedded game: all that it does is a command or a key.
type Player struct {
	*realm.Game
	Engine *enginetest.Game

	t         *testing.T
	entity    ecs.Entity
	doorTexts map[string][]any // by map, as in its table
}

// Start opens a game at its title screen.
func Start(t *testing.T, opts ...jengine.Option) *Player {
	t.Helper()
	p := &Player{t: t, Engine: enginetest.Start(t, opts...), doorTexts: map[string][]any{}}
	p.Engine.Frames(2)
	p.entity = p.Engine.Find("Game")
	if p.Game = realm.From(p.Engine.Host).Game(p.entity); p.Game == nil {
		t.Fatal("the realm did not load")
	}
	return p
}

// Do runs one of Realm's commands.
func (p *Player) Do(command string, args ...any) {
	p.t.Helper()
	p.Engine.Call("realm_"+command, append([]any{p.entity}, args...)...)
}

// Keys taps each key in turn, and gives the game a few frames to answer.
func (p *Player) Keys(keys ...input.Button) {
	for _, key := range keys {
		input.From(p.Engine.Host).Tap(key)
		p.Wait(0.15)
	}
}

// Wait lets some seconds pass, in long frames.
func (p *Player) Wait(seconds float64) {
	for range int(seconds*20 + 0.5) {
		p.Engine.Step(0.05)
	}
}

// Mash taps random keys. Any error that a script raises fails the test.
func (p *Player) Mash(seed uint64, taps int) {
	keys := []input.Button{
		input.Up, input.Down, input.Left, input.Right, input.Enter, input.Enter, input.Tab, input.Backspace, input.Escape,
		"c", "f", "g", "z", "f5", "f9",
	}
	random, state := rand.New(rand.NewPCG(seed, 0)), input.From(p.Engine.Host)
	for i := 0; i < taps && !p.Engine.Quitting(); i++ {
		state.Tap(keys[random.IntN(len(keys))])
		state.Type([]string{"", "", "", "job", " ", "%é("}[random.IntN(6)])
		p.Engine.Step(0.1)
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

// Screen keeps the last frame as name.png, if REALM_SHOTS names a folder. The manual's pictures are made so.
func (p *Player) Screen(name string) {
	p.t.Helper()
	folder := os.Getenv("REALM_SHOTS")
	if folder == "" {
		return
	}
	file, err := os.Create(filepath.Join(folder, name+".png"))
	if err == nil {
		err = errors.Join(png.Encode(file, render.From(p.Engine.Host).Screenshot()), file.Close())
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// Fight lets any battle play itself, which must end in victory, and camps if anyone is badly hurt.
func (p *Player) Fight() {
	p.t.Helper()
	battle := p.State().Battle
	if battle == nil {
		return
	}
	for p.State().Battle != nil {
		p.Do("battle_auto")
	}
	s := p.State()
	if s.Over {
		p.t.Fatalf("the party fell to %s on %s: %+v", battle.Foe, s.Map, s.Party)
	}
	if slices.ContainsFunc(s.Party, func(m realm.Member) bool { return 3*m.HP < 2*m.MaxHP }) {
		p.Do("rest", 8)
	}
}

// route returns the shortest way from the party to a square that it wants, or nil. It keeps off other doors.
func (p *Player) route(wanted func(image.Point) bool) []image.Point {
	s, m := p.State(), p.Map()
	scout, start, doors, people := p.Clone(), image.Pt(s.X, s.Y), p.doorsTo(m.ID, ""), p.People()
	ways := map[image.Point][]image.Point{start: {}}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if wanted(at) {
			return ways[at]
		}
		if at != start && slices.Contains(doors, at) {
			continue
		}
		for _, d := range []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
			next := at.Add(d)
			if ways[next] == nil && scout.Travel(m.ID, next.X, next.Y) == nil &&
				!slices.ContainsFunc(people, func(who realm.Person) bool { return image.Pt(who.X, who.Y) == next }) {
				ways[next], queue = append(slices.Clone(ways[at]), d), append(queue, next)
			}
		}
	}
	return nil
}

// walk goes to a square that it wants, fighting on the way, or until a door takes it to another map.
func (p *Player) walk(what string, wanted func(image.Point) bool) {
	p.t.Helper()
	for from := p.State().Map; p.State().Map == from; {
		way := p.route(wanted)
		if way == nil {
			p.t.Fatalf("there is no way to %s on %s", what, from)
		}
		if len(way) == 0 {
			return
		}
		before := p.State().Steps
		for _, d := range way {
			if p.State().Map != from || p.State().Battle != nil {
				break
			}
			steps := p.State().Steps
			if p.Do("move", d.X, d.Y); p.State().Steps == steps {
				break // someone has stepped into the way
			}
		}
		if p.Fight(); p.State().Steps == before {
			p.t.Fatalf("the way to %s on %s is shut", what, from)
		}
	}
}

// Enter walks through the doors to each map in turn.
func (p *Player) Enter(maps ...string) {
	p.t.Helper()
	for _, id := range maps {
		doors := p.doorsTo(p.State().Map, id)
		p.walk(id, func(at image.Point) bool { return slices.Contains(doors, at) })
	}
}

// Take walks to the item or guard on this map that sets a flag.
func (p *Player) Take(flag string) {
	p.t.Helper()
	marks := p.State().Marks
	p.walk(flag, func(at image.Point) bool {
		return slices.ContainsFunc(marks, func(m realm.Mark) bool { return m.Flag == flag && image.Pt(m.X, m.Y) == at })
	})
}

// Meet waits until someone on this map is awake, walks up to them and starts talking.
func (p *Player) Meet(id string) {
	p.t.Helper()
	for range 48 {
		i := slices.IndexFunc(p.People(), func(who realm.Person) bool { return who.ID == id && who.Awake })
		if i < 0 {
			p.Do("rest", 1)
			continue
		}
		who, rows := p.People()[i], p.Map().Rows
		p.walk(id, func(at image.Point) bool {
			d := image.Pt(who.X, who.Y).Sub(at)
			far := d.X*d.X + d.Y*d.Y
			return far == 1 || far == 4 && rows[at.Y+d.Y/2][at.X+d.X/2] == 'c'
		})
		p.Do("talk")
		if talking := p.State().Talking; talking != nil && talking.ID == id && talking.Awake {
			return
		}
	}
	p.t.Fatalf("%s is never to be found on %s", id, p.State().Map)
}

// Ask meets someone and says each of some words, which are separated by spaces.
func (p *Player) Ask(id, words string) {
	p.t.Helper()
	p.Meet(id)
	for word := range strings.FieldsSeq(words) {
		p.Do("say", word)
	}
	p.Do("end_talk")
	p.Fight()
}

// Want fails the test unless some conditions hold.
func (p *Player) Want(conditions string) {
	p.t.Helper()
	if holds, err := p.Holds(conditions); err != nil || !holds {
		p.t.Fatalf("want %s (%v), in %+v", conditions, err, p.State())
	}
}
