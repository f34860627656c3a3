package realm

import "fmt"

// clock is the minutes since midnight before day 1.
type clock int

const (
	minutesInDay       = 24 * 60
	firstMorning clock = 8 * 60
	maxWait            = 30 * minutesInDay
)

func (c clock) day() int    { return int(c)/minutesInDay + 1 }
func (c clock) hour() int   { return int(c) / 60 % 24 }
func (c clock) minute() int { return int(c) % 60 }

// daylight eases up from 05:00 to 07:00, and down from 18:00 to 20:00.
func (c clock) daylight() float64 {
	minute := int(c) % minutesInDay
	t := float64(clamp(min(minute-5*60, 20*60-minute), 0, 120)) / 120
	return t * t * (3 - float64(2*t)) // the conversion keeps the result the same on processors that fuse operations
}

// roundAt returns the latest entry begun, wrapping at midnight.
func (p *person) roundAt(c clock) *round {
	current, hour := &p.rounds[len(p.rounds)-1], c.hour()
	for i := range p.rounds {
		if p.rounds[i].hour <= hour {
			current = &p.rounds[i]
		}
	}
	return current
}

// present returns what someone is doing on the party's map, or nil if they are not on it.
func (g *Game) present(p *person) *round {
	r := p.roundAt(g.clock)
	if r.area != g.at.area {
		return nil
	}
	for i := range p.absentIf {
		if g.holds(&p.absentIf[i]) {
			return nil
		}
	}
	return r
}

// pass moves the clock. A conversation ends if that takes the other away.
func (g *Game) pass(minutes int) {
	before := g.clock
	g.clock = min(before+clock(minutes), maxNumber)
	for hour := (before/60 + 1) * 60; hour <= g.clock; hour += 60 {
		g.raise(Event{Kind: EventHour, Day: hour.day(), Hour: hour.hour()})
	}
	if p := g.talking; p != nil && p.roundAt(g.clock).place != p.roundAt(before).place {
		g.hangUp()
	}
}

// Rest sleeps for 1 to 720 hours. It heals the party and revives the downed, even after a defeat.
func (g *Game) Rest(hours int) error {
	switch {
	case hours < 1 || hours > maxWait/60:
		return fmt.Errorf("a rest is from 1 to %d hours, not %d", maxWait/60, hours)
	case g.paused:
		return errPaused
	case g.battle != nil:
		return errInBattle
	}
	defer g.begin().finish()
	g.hangUp()
	g.pass(hours * 60)
	g.heal()
	g.raise(Event{Kind: EventRested, Hours: hours})
	return nil
}
