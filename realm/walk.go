package realm

import "slices"

const errLocked refusal = "the door is locked"

// Move walks one square north, east, south or west, which takes a minute and ends a conversation.
// A door whose conditions fail refuses the step, and raises [EventLocked].
func (g *Game) Move(dx, dy int) error {
	if err := g.checkCanAct(); err != nil {
		return err
	}
	if !slices.Contains(directions[:], point{dx, dy}) {
		return errNotAStep
	}
	from, to := g.at, g.at.add(point{dx, dy})
	if !from.area.isOpen(to) || g.occupied(to) {
		return errBlocked
	}
	defer g.beginAction().endAction()
	if d := from.area.contents[to].door; d != nil {
		if need := g.firstUnmet(d.needs); need != nil {
			g.raise(Event{Kind: EventLocked, Map: from.area.id, X: to.x, Y: to.y, Text: need.failureReply})
			return errLocked
		}
	}
	g.endConversation()
	g.at.point = to
	g.steps = min(g.steps+1, maxNumber)
	g.passTime(1)
	metGuardOrDoor := g.arrive(arrival{from: from, walked: true})
	if a := from.area; !metGuardOrDoor && a.encounter > 0 && g.chance(a.encounter) {
		g.startBattle(a.foes[g.roll(len(a.foes))])
	}
	return nil
}

// occupied reports whether somebody is standing on a square of the party's map.
func (g *Game) occupied(p point) bool {
	for _, who := range g.at.area.people {
		if who.entryAt(g.clock).point == p && g.entryIfPresent(who) != nil {
			return true
		}
	}
	return false
}

// arrival is how the party came to a square.
type arrival struct {
	from   place // where it falls back to, if it does not beat a guard
	walked bool  // false for the far end of a door, where another door does not take it on
}

// arrive deals with what is on the party's square: a guard, then items, then a door. A guard puts off the other two
// until the battle is won. It reports whether there was a guard or a door.
func (g *Game) arrive(how arrival) bool {
	if guard := g.at.area.contents[g.at.point].guard; guard != nil && g.flags[guard.flag] == 0 {
		g.startBattle(guard.foe)
		g.battle.guard, g.battle.arrival = guard, how
		return true
	}
	g.pickUpItems()
	return g.takeDoor(how)
}

func (g *Game) pickUpItems() {
	for _, it := range g.at.area.contents[g.at.point].items {
		if g.flags[it.flag] == 0 {
			g.setFlag(it.flag, 1)
			g.raise(Event{Kind: EventFound, Flag: it.flag, Name: it.name})
		}
	}
}

// takeDoor goes through the door that the party has walked onto, and reports whether there was one.
func (g *Game) takeDoor(how arrival) bool {
	d := g.at.area.contents[g.at.point].door
	if d == nil || !how.walked {
		return false
	}
	g.travel(d.to)
	g.arrive(arrival{from: how.from})
	return true
}

// Travel puts the party on a square, which must not be solid. It takes no time, and sets off nothing that is there.
func (g *Game) Travel(mapID string, x, y int) error {
	to, err := g.world.findPlace(mapID, point{x, y})
	if err != nil {
		return err
	}
	if g.battle != nil {
		return errInBattle
	}
	defer g.beginAction().endAction()
	g.travel(to)
	return nil
}

// travel puts the party on a square, and ends any conversation.
func (g *Game) travel(to place) {
	g.endConversation()
	g.at = to
	g.raise(Event{Kind: EventTravel, Map: to.area.id, Name: to.area.name, X: to.x, Y: to.y})
}
