package input

// A source is where a button's value comes from. The gamepads are sources 1 to MaxPads.
const (
	keyboardSource = 0           // the keyboard and the mouse
	fingerSource   = MaxPads + 1 // the finger that works MouseLeft
	sourceCount    = MaxPads + 2
)

// sourceSet has one bit for each source.
type sourceSet uint16

const (
	everySource       sourceSet = 1<<sourceCount - 1
	keyboardAndScreen sourceSet = 1<<keyboardSource | 1<<fingerSource
)

func only(source int) sourceSet { return 1 << source }

func (set sourceSet) has(source int) bool { return set&only(source) != 0 }

// pushes is how far each source pushes something, from 0 to 1.
type pushes [sourceCount]float64

// strongest returns the highest value among some sources.
func (p *pushes) strongest(among sourceSet) float64 {
	strongest := 0.0
	for source, value := range p {
		if among.has(source) && value > strongest {
			strongest = value
		}
	}
	return strongest
}

// join raises each source's value to the other's.
func (p *pushes) join(other pushes) {
	for source, value := range other {
		p[source] = max(p[source], value)
	}
}

// A view is some sources that are read as one: every device, then each gamepad by its number, then each player.
const (
	anyDevice = 0
	viewCount = 1 + MaxPads + MaxPlayers
)

func playerView(number int) int { return MaxPads + number }

// sourcesOf returns the sources that a view reads.
func (s *State) sourcesOf(view int) sourceSet {
	switch {
	case view == anyDevice:
		return everySource
	case view <= MaxPads:
		return only(view)
	}
	return s.party.devicesOf(view - MaxPads).sources()
}

// actionSources is sourcesOf for an action. A player's own is read only in that player's view.
func (s *State) actionSources(a *action, view int) sourceSet {
	switch {
	case a.player == everyone:
		return s.sourcesOf(view)
	case view > MaxPads && view == playerView(a.player):
		return s.party.ownSources(a.player)
	}
	return 0
}
