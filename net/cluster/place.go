package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/jengine-go/jengine/net/cluster/internal/directory"
	"github.com/jengine-go/jengine/net/internal/lobby"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// retryTime is the wait before a request that a node has not answered is placed again.
const retryTime = beatTime / 2

// Place implements [lobby.Cluster]. A try whose reply is lost may leave a seat held, which its room gives up after ten seconds.
func (m *member) Place(ctx context.Context, request lobby.Request) (lobby.Ticket, error) {
	for {
		ticket, err := m.tryToPlace(ctx, request)
		if ticket.URL == m.url {
			ticket.URL = ""
		}
		if _, isRefusal := errors.AsType[*wire.Bye](err); isRefusal || err == nil {
			return ticket, err
		}
		if errors.Is(err, errCutOff) {
			return m.placeAlone(request)
		}
		select {
		case <-ctx.Done():
			return lobby.Ticket{}, err
		case <-time.After(retryTime):
		}
	}
}

// placeAlone does as a server with no cluster would, except that it cannot say that another node has no room for the request.
func (m *member) placeAlone(request lobby.Request) (lobby.Ticket, error) {
	token, err := m.server.SeatOrOpen(request)
	if isNoRoom(err) {
		err = errCutOff
	}
	return lobby.Ticket{Token: token}, err
}

func isNoRoom(err error) bool {
	bye, isRefusal := errors.AsType[*wire.Bye](err)
	return isRefusal && bye.Cause == wire.NoRoom
}

func (m *member) tryToPlace(ctx context.Context, request lobby.Request) (lobby.Ticket, error) {
	if request.Code != "" {
		return m.placeByCode(ctx, request)
	}
	if err := m.view.waitUntil(ctx, (*directory.Directory).HasMet); err != nil {
		return lobby.Ticket{}, err
	}
	var arbiter string
	m.view.read(func(d *directory.Directory) { arbiter = d.Arbiter(request.Key()) })
	return m.call(ctx, arbiter, call{Action: arbitrate, Request: request})
}

func (m *member) placeByCode(ctx context.Context, request lobby.Request) (lobby.Ticket, error) {
	token, refusal := m.server.Seat(request)
	if !isNoRoom(refusal) {
		return lobby.Ticket{Token: token}, refusal
	}
	owner, err := m.findOwner(ctx, request.Code)
	if err != nil {
		return lobby.Ticket{}, err
	}
	if !owner.IsAlive {
		return lobby.Ticket{}, refusal
	}
	return m.call(ctx, owner.ID, call{Action: seat, Request: request})
}

// arbitrate finds or opens a room for a request with no code. It takes one request of a match key at a time, and opens a room only
// after hearing from every node. So clients who ask at once share a room, and the load that it goes by is the present one.
func (m *member) arbitrate(ctx context.Context, request lobby.Request) (lobby.Ticket, error) {
	endTurn, err := m.turns.take(ctx, request.Key())
	if err != nil {
		return lobby.Ticket{}, err
	}
	defer endTurn()
	ticket, err := m.seatInAnyRoom(ctx, request)
	if !errors.Is(err, lobby.ErrNoneOpen) {
		return ticket, err
	}
	if err := m.refresh(ctx, nil); err != nil {
		return lobby.Ticket{}, err
	}
	ticket, err = m.seatInAnyRoom(ctx, request)
	if !errors.Is(err, lobby.ErrNoneOpen) {
		return ticket, err
	}
	if request.Spectate {
		return lobby.Ticket{}, wire.Byef(wire.NoRoom, "there is no room of the kind %q with a place for a spectator", request.Kind)
	}
	return m.openRoom(ctx, request)
}

// seatInAnyRoom asks each node that seems to have a seat, and returns lobby.ErrNoneOpen if none has.
func (m *member) seatInAnyRoom(ctx context.Context, request lobby.Request) (lobby.Ticket, error) {
	var nodes []string
	m.view.read(func(d *directory.Directory) { nodes = d.WithSeatFor(request) })
	for _, node := range nodes {
		ticket, err := m.call(ctx, node, call{Action: seat, Request: request})
		if !errors.Is(err, lobby.ErrNoneOpen) {
			return ticket, err
		}
	}
	return lobby.Ticket{}, lobby.ErrNoneOpen
}

// openRoom asks the least loaded node, and the next if that one has just filled up or begun to drain.
func (m *member) openRoom(ctx context.Context, request lobby.Request) (ticket lobby.Ticket, err error) {
	var nodes []string
	m.view.read(func(d *directory.Directory) { nodes = d.Accepting() })
	if len(nodes) == 0 {
		nodes = []string{m.id} // for its refusal
	}
	for _, node := range nodes {
		ticket, err = m.call(ctx, node, call{Action: open, Request: request})
		if _, isRefusal := errors.AsType[*wire.Bye](err); !isRefusal {
			break
		}
	}
	return ticket, err
}
