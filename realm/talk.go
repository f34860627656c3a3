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
	if err := g.checkCanAct(); err != nil {
		return err
	}
	near := g.neighbours()
	if len(near) == 0 {
		return errNobodyNear
	}
	defer g.beginAction().endAction()
	if next := near[(slices.Index(near, g.talking)+1)%len(near)]; next != g.talking {
		g.talking = next
		g.lastReply = ""
	}
	return nil
}

// neighbours returns those who can be talked to, the waking first.
func (g *Game) neighbours() []*person {
	var awake, asleep []*person
	for _, p := range g.at.area.people {
		entry := g.entryIfPresent(p)
		if entry == nil || !g.at.area.inEarshot(g.at.point, entry.point) {
			continue
		}
		if entry.asleep {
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
	if err := g.checkCanAct(); err != nil {
		return "", err
	}
	p := g.talking
	if p == nil {
		return "", errNotTalking
	}
	defer g.beginAction().endAction()
	word = foldWord(word)
	r := g.respond(p, word)
	g.lastReply = r.text
	g.raise(Event{Kind: EventReply, Who: p.id, Name: p.name, Word: word, Text: r.text, Known: r.known})
	for heard := range capitalisedWords(r.text) {
		g.hear(heard)
	}
	if r.noRoomFor != nil {
		g.raise(Event{Kind: EventPartyFull, Who: r.noRoomFor.id, Name: r.noRoomFor.Name})
	}
	if r.accepted != nil {
		g.applyAnswer(r.accepted)
	}
	if word == "bye" {
		g.endConversation()
	}
	return r.text, nil
}

// response is what comes of asking someone about a word.
type response struct {
	text      string
	known     bool    // they are awake, and have an answer to the word
	accepted  *answer // the answer whose effects are to be applied, if any
	noRoomFor *hero   // who would have joined, if a full party is why the answer was refused
}

// respond works out someone's response to a folded word. It changes nothing.
func (g *Game) respond(p *person, word string) response {
	a := p.answers[word]
	switch {
	case p.entryAt(g.clock).asleep:
		return response{text: replyAsleep}
	case a == nil:
		return response{text: replyUnknown}
	case a.done != "" && g.flags[a.done] != 0:
		return response{text: a.again, known: true}
	}
	if need := g.firstUnmet(a.needs); need != nil {
		return response{text: cmp.Or(need.failureReply, a.otherwise, replyUnmet), known: true}
	}
	if h := g.firstWithoutRoom(a.effects); h != nil {
		return response{text: replyFull, known: true, noRoomFor: h}
	}
	return response{text: a.text, known: true, accepted: a}
}

// applyAnswer sets an answer's flags, and then applies its effects.
func (g *Game) applyAnswer(a *answer) {
	if a.grant != nil {
		g.applyOne(a.grant)
	}
	if a.done != "" {
		g.setFlag(a.done, 1)
	}
	g.apply(a.effects)
}

// EndTalk walks away from the conversation, if there is one.
func (g *Game) EndTalk() {
	defer g.beginAction().endAction()
	g.endConversation()
}

func (g *Game) endConversation() {
	g.talking = nil
	g.lastReply = ""
}

// hear adds a folded word to those that the party has heard, if it is new.
func (g *Game) hear(word string) {
	if !slices.Contains(g.heard, word) {
		g.heard = append(slices.Clip(g.heard), word)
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
