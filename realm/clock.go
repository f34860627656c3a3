package realm

import "fmt"

// clock is the minutes since midnight before day 1.
type clock int

const (
	minutesInDay       = 24 * 60
	firstMorning clock = 8 * 60
	maxWait            = 30 * minutesInDay // the longest wait or rest, in minutes
)

func (c clock) day() int    { return int(c)/minutesInDay + 1 }
func (c clock) hour() int   { return int(c) / 60 % 24 }
func (c clock) minute() int { return int(c) % 60 }

// daylight eases up from 05:00 to 07:00, and down from 18:00 to 20:00.
func (c clock) daylight() float64 {
	minute := int(c) % minutesInDay
	const dawnStart, duskEnd, fadeMinutes = 5 * 60, 20 * 60, 120
	t := float64(clamp(min(minute-dawnStart, duskEnd-minute), 0, fadeMinutes)) / fadeMinutes
	return t * t * (3 - float64(2*t)) // the conversion keeps the result the same on processors that fuse operations
}

// entryAt returns the schedule's entry for a time: the latest that has begun, or else the last of the day before.
func (p *person) entryAt(c clock) *scheduleEntry {
	current := &p.schedule[len(p.schedule)-1]
	hour := c.hour()
	for i := range p.schedule {
		if p.schedule[i].hour <= hour {
			current = &p.schedule[i]
		}
	}
	return current
}

// entryIfPresent returns someone's current schedule entry, or nil if they are absent or not on the party's map.
func (g *Game) entryIfPresent(p *person) *scheduleEntry {
	entry := p.entryAt(g.clock)
	if entry.area != g.at.area {
		return nil
	}
	for i := range p.absentIf {
		if g.holds(&p.absentIf[i]) {
			return nil
		}
	}
	return entry
}

// passTime moves the clock on, with an event for each hour. A conversation ends if the person's schedule moves them.
func (g *Game) passTime(minutes int) {
	before := g.clock
	g.clock = min(before+clock(minutes), maxNumber)
	for hour := (before/60 + 1) * 60; hour <= g.clock; hour += 60 {
		g.raise(Event{Kind: EventHour, Day: hour.day(), Hour: hour.hour()})
	}
	if p := g.talking; p != nil && p.entryAt(g.clock).place != p.entryAt(before).place {
		g.endConversation()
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
	defer g.beginAction().endAction()
	g.endConversation()
	g.passTime(hours * 60)
	g.heal()
	g.raise(Event{Kind: EventRested, Hours: hours})
	return nil
}
