package realm

import "slices"

// talkPassesTime reports whether time can pass in a conversation with someone.
func (p *person) talkPassesTime() bool {
	return slices.ContainsFunc(p.words, func(word string) bool {
		return slices.ContainsFunc(p.answers[word].effects, func(e effect) bool { return e.kind == effectWait })
	})
}

// talkingSquares returns the squares from which a person can be talked to, awake, at an hour that some conditions allow.
func (p *person) talkingSquares(needs []condition) (squares []place) {
	var previous *scheduleEntry
	for hour := range allowedHours(needs) {
		entry := p.entryAt(clock(hour * 60))
		if entry == previous || entry.asleep {
			continue
		}
		previous = entry
		squares = append(squares, entry.place)
		for _, d := range directions {
			beside := entry.add(d)
			acrossCounter := beside.add(d)
			for _, at := range []point{beside, acrossCounter} {
				if entry.area.isOpen(at) && entry.area.inEarshot(at, entry.point) {
					squares = append(squares, place{area: entry.area, point: at})
				}
			}
		}
	}
	return squares
}

// stationaryPersonAt returns whoever stands on a square at every hour, or nil.
func (a *area) stationaryPersonAt(at point) *person {
	elsewhere := func(entry scheduleEntry) bool { return entry.place != place{area: a, point: at} }
	for _, p := range a.people {
		if p.schedule[0].point == at && !slices.ContainsFunc(p.schedule, elsewhere) {
			return p
		}
	}
	return nil
}
