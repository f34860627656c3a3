package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/cluster/internal/directory"
	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// listTime is how long a list waits for a node that does not answer. It then has what that node last said.
	listTime = time.Second
	// maxOthers is how many nodes a client is told of, to ask if its own stops answering.
	maxOthers = 3
)

// refresh asks every node for its news, and waits until each has answered or died, or isEnough says that the rest need not.
func (m *member) refresh(ctx context.Context, isEnough func(*directory.Directory) bool) error {
	question := directory.Question{Node: m.id, Number: m.asked.Add(1)}
	var askedBefore <-chan struct{} // the beat that was next when it last asked
	for {
		var isDone bool
		now := m.view.read(func(d *directory.Directory) { isDone = d.HasAnswers(question.Number) || isEnough != nil && isEnough(d) })
		if isDone {
			return nil
		}
		if now.isCutOff {
			return errCutOff
		}
		if askedBefore != now.nextBeat { // once a beat, since a question or its answer may be lost
			askedBefore = now.nextBeat
			publish(m, questions, everyone, question)
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("not every node has answered: %w", ctx.Err())
		case <-now.nextReport:
		}
	}
}

// findOwner returns the other node that has a room. It returns one that is dead, or none, only if no living node can have it.
func (m *member) findOwner(ctx context.Context, code string) (directory.Owner, error) {
	var owner directory.Owner
	isFound := func(d *directory.Directory) bool {
		owner = d.OwnerOf(code)
		return owner.IsAlive
	}
	isCertain := func(d *directory.Directory) bool { return isFound(d) || d.IsSettled() }
	for {
		if err := m.refresh(ctx, isFound); err != nil {
			return owner, err
		}
		var isDone bool
		m.view.read(func(d *directory.Directory) { isDone = isCertain(d) })
		if isDone {
			return owner, nil
		}
		if err := m.view.waitUntil(ctx, isCertain); err != nil { // the owner may still be on its way back to NATS
			return owner, err
		}
	}
}

// Locate implements [lobby.Cluster]. While NATS is down it goes by what it last heard.
func (m *member) Locate(ctx context.Context, code string) (url string, err error) {
	owner, err := m.findOwner(ctx, code)
	switch {
	case err != nil:
		return "", err
	case owner.ID == "":
		return "", wire.Byef(wire.NoRoom, "the room is gone: it has ended, or its server has stopped")
	case !owner.IsAlive:
		return "", wire.Byef(wire.NoRoom, "the room is gone: its server has died")
	case owner.URL == m.url: // the client would come straight back
		return "", m.sameURLError()
	}
	return owner.URL, nil
}

// Rooms implements [lobby.Cluster]. While NATS is down it lists none, since none could be joined from here.
func (m *member) Rooms() (rooms []net.RoomInfo) {
	ctx, cancel := context.WithTimeout(m.ctx, listTime)
	defer cancel()
	_ = m.refresh(ctx, nil) // a list that is a little old is better than none
	if m.view.read(func(d *directory.Directory) { rooms = d.Rooms() }).isCutOff {
		return nil
	}
	return rooms
}

// Others implements [lobby.Cluster]. It picks at random, so that a dead node's clients do not all ask the same one.
func (m *member) Others() (urls []string) {
	m.view.read(func(d *directory.Directory) { urls = d.Others() })
	rand.Shuffle(len(urls), func(i, j int) { urls[i], urls[j] = urls[j], urls[i] })
	return urls[:min(len(urls), maxOthers)]
}
