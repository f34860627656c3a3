package realm

import (
	"cmp"
	"slices"
)

const (
	errNobodyNear refusal = "nobody is near enough to talk to"
	errNotTalking refusal = "there is no conversation"
)

// What people say when their row does not.
const (
	replyAsleep  = "Zzz... mmf... in the morning..."
	replyUnknown = "I know nothing of that."
	replyUnmet   = "Not now."
	replyFull    = "Your company is already full."
)

// Talk starts a conversation with whoever is next to the party, or across a counter. The waking come before
// sleepers. In a conversation it turns to the next such person.
func (g *Game) Talk() error {
	if err := g.free(); err != nil {
		return err
	}
	near := g.neighbours()
	if len(near) == 0 {
		return errNobodyNear
	}
	defer g.begin().finish()
	if next := near[(slices.Index(near, g.talking)+1)%len(near)]; next != g.talking {
		g.talking, g.last = next, ""
	}
	return nil
}

// neighbours returns those who can be talked to, the waking first.
func (g *Game) neighbours() []*person {
	var awake, asleep []*person
	for _, p := range g.at.area.people {
		if r := g.present(p); r == nil || !g.at.area.inEarshot(g.at.point, r.point) {
			continue
		} else if r.asleep {
			asleep = append(asleep, p)
		} else {
			awake = append(awake, p)
		}
	}
	return append(awake, asleep...)
}

// inEarshot reports whether two squares are the same, side by side, or in line with one counter between them.
func (a *area) inEarshot(p, q point) bool {
	if d := p.distance(q); d != 2 {
		return d < 2
	}
	return (p.x == q.x || p.y == q.y) && a.tile(point{(p.x + q.x) / 2, (p.y + q.y) / 2}).talkOver
}

// Say asks about a word, and returns the reply. "bye" ends the conversation.
func (g *Game) Say(word string) (reply string, err error) {
	if err := g.free(); err != nil {
		return "", err
	}
	p := g.talking
	if p == nil {
		return "", errNotTalking
	}
	defer g.begin().finish()
	word, reply = fold(word), replyUnknown
	a, agreed := p.answers[word], false
	if p.roundAt(g.clock).asleep {
		a, reply = nil, replyAsleep
	}
	var leftOut *hero
	switch {
	case a == nil:
	case a.done != "" && g.flags[a.done] != 0:
		reply = a.again
	default:
		if need := g.unmet(a.needs); need != nil {
			reply = cmp.Or(need.refusal, a.otherwise, replyUnmet)
		} else if leftOut = g.leftOut(a.does); leftOut != nil {
			reply = replyFull
		} else {
			reply, agreed = a.text, true
		}
	}
	g.last = reply
	g.raise(Event{Kind: EventReply, Who: p.id, Name: p.name, Word: word, Text: reply, Known: a != nil})
	for heard := range capitalised(reply) {
		g.hear(heard)
	}
	if leftOut != nil {
		g.raise(Event{Kind: EventPartyFull, Who: leftOut.id, Name: leftOut.Name})
	}
	if agreed {
		if a.grant != nil {
			g.applyOne(a.grant)
		}
		if a.done != "" {
			g.setFlag(a.done, 1)
		}
		g.apply(a.does)
	}
	if word == "bye" {
		g.hangUp()
	}
	return reply, nil
}

// EndTalk walks away from the conversation, if there is one.
func (g *Game) EndTalk() {
	defer g.begin().finish()
	g.hangUp()
}

func (g *Game) hangUp() { g.talking, g.last = nil, "" }

func (g *Game) hear(word string) {
	if !slices.Contains(g.heard, word) {
		g.heard = append(g.heard, word)
		g.raise(Event{Kind: EventHeard, Word: word})
	}
}

// topics is what a conversation offers.
func (g *Game) topics() []string {
	if g.world.config.revealTopics {
		return slices.Clone(g.talking.words)
	}
	topics := []string{"name", "job"}
	for _, word := range g.heard {
		if word != "name" && word != "job" {
			topics = append(topics, word)
		}
	}
	return topics
}
