package realmtest

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/realm"
)

// doorsTo returns the squares of the doors that lead from one map to another. If to is "", it returns all the map's doors.
func (p *Player) doorsTo(from, to string) (squares []image.Point) {
	if p.doorTexts[from] == nil {
		row, _ := p.Engine.Call("data_get", "data/maps", from).(map[string]any)
		p.doorTexts[from], _ = row["doors"].([]any)
	}
	for _, door := range p.doorTexts[from] {
		var at image.Point
		var destination string
		if _, err := fmt.Sscanf(fmt.Sprint(door), "%d,%d>%s", &at.X, &at.Y, &destination); err != nil {
			p.t.Fatal(err)
		}
		if to == "" || strings.HasPrefix(destination, to+",") {
			squares = append(squares, at)
		}
	}
	return squares
}

// findPath returns the steps of a shortest path from the party to a goal square, by breadth-first search. It goes round
// people, and round doors that are not goals. The result is empty if the party is at a goal, and nil if there is no path.
func (p *Player) findPath(isGoal func(image.Point) bool) []image.Point {
	state := p.State()
	mapID := p.Map().ID
	trial := p.Clone() // moving about in a copy tells which squares can be entered, and leaves the game as it is
	doors := p.doorsTo(mapID, "")
	people := p.People()
	occupied := func(square image.Point) bool {
		return slices.ContainsFunc(people, func(who realm.Person) bool { return image.Pt(who.X, who.Y) == square })
	}

	start := image.Pt(state.X, state.Y)
	paths := map[image.Point][]image.Point{start: {}}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if isGoal(at) {
			return paths[at]
		}
		if at != start && slices.Contains(doors, at) {
			continue
		}
		for _, step := range []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
			next := at.Add(step)
			if paths[next] != nil {
				continue
			}
			err := trial.Travel(mapID, next.X, next.Y)
			if err != nil || occupied(next) {
				continue
			}
			paths[next] = append(slices.Clone(paths[at]), step)
			queue = append(queue, next)
		}
	}
	return nil
}

// walk goes to a goal square, fighting on the way, or until a door takes it to another map. what names the goal in a failure.
func (p *Player) walk(what string, isGoal func(image.Point) bool) {
	p.t.Helper()
	mapID := p.State().Map
	for p.State().Map == mapID {
		path := p.findPath(isGoal)
		if path == nil {
			p.t.Fatalf("there is no way to %s on %s", what, mapID)
		}
		if len(path) == 0 {
			return
		}
		stepsBefore := p.State().Steps
		p.follow(path, mapID)
		p.Fight()
		if p.State().Steps == stepsBefore {
			p.t.Fatalf("the way to %s on %s is shut", what, mapID)
		}
	}
}

// follow takes the steps of a path. It stops early if the party leaves the map, is attacked or is blocked.
func (p *Player) follow(path []image.Point, mapID string) {
	p.t.Helper()
	for _, step := range path {
		if p.State().Map != mapID || p.State().Battle != nil {
			return
		}
		stepsBefore := p.State().Steps
		p.Do("move", step.X, step.Y)
		if p.State().Steps == stepsBefore {
			return // someone has stepped into the way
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
	const maxTries = 48 // a try rests for an hour while they sleep, so this is two days
	for range maxTries {
		i := slices.IndexFunc(p.People(), func(who realm.Person) bool { return who.ID == id && who.Awake })
		if i < 0 {
			p.Do("rest", 1)
			continue
		}
		who := p.People()[i]
		rows := p.Map().Rows
		p.walk(id, func(at image.Point) bool { return canTalk(rows, at, image.Pt(who.X, who.Y)) })
		p.Do("talk")
		if talking := p.State().Talking; talking != nil && talking.ID == id && talking.Awake {
			return
		}
	}
	p.t.Fatalf("%s is never to be found on %s", id, p.State().Map)
}

// canTalk reports whether two squares of a map are side by side, or face each other across a counter.
func canTalk(rows []string, from, to image.Point) bool {
	const counter = 'c'
	gap := to.Sub(from)
	switch gap.X*gap.X + gap.Y*gap.Y {
	case 1:
		return true
	case 4: // two squares apart in a straight line
		between := from.Add(gap.Div(2))
		return rows[between.Y][between.X] == counter
	}
	return false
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
