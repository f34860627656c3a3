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

// isStationary reports whether someone stands on one square at every hour.
func (p *person) isStationary() bool {
	return !slices.ContainsFunc(p.schedule, func(entry scheduleEntry) bool { return entry.place != p.schedule[0].place })
}
