package realmtest

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/realm"
)

// doorsTo returns the squares of a map's doors to another, or to any for "".
func (p *Player) doorsTo(from, to string) (squares []image.Point) {
	if p.doorTexts[from] == nil {
		row, _ := p.Engine.Call("data_get", "data/maps", from).(map[string]any)
		p.doorTexts[from], _ = row["doors"].([]any)
	}
	for _, door := range p.doorTexts[from] {
		var at image.Point
		var rest string
		if _, err := fmt.Sscanf(fmt.Sprint(door), "%d,%d>%s", &at.X, &at.Y, &rest); err != nil {
			p.t.Fatal(err)
		}
		if to == "" || strings.HasPrefix(rest, to+",") {
			squares = append(squares, at)
		}
	}
	return squares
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
