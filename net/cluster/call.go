package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine/net/cluster/internal/directory"
	"github.com/jengine-go/jengine/net/internal/lobby"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// callTime is how long a call may take before it counts as lost. An arbiter may have to wait three seconds for a node to die,
// and a join has ten, which leaves time for a second try.
const callTime = 5 * time.Second

// action is what a call asks of a node.
type action string

const (
	arbitrate action = "arbitrate" // find the request a seat on any node
	seat      action = "seat"      // lobby.Node's Seat
	open      action = "open"      // lobby.Node's SeatOrOpen
)

// call is a request for a seat, from one node to another.
type call struct {
	Action  action
	Request lobby.Request
}

// Check holds a call to what a client's own request is held to.
func (c call) Check() error {
	if c.Action != arbitrate && c.Action != seat && c.Action != open {
		return fmt.Errorf("there is no action %.40q", c.Action)
	}
	_, matchErr := wire.Plain(c.Request.Match)
	_, playerErr := wire.Plain(c.Request.Player)
	return cmp.Or(matchErr, playerErr, directory.CheckKey(c.Request.Key()))
}

// reply answers a call. One of its fields is set.
type reply struct {
	Ticket   lobby.Ticket `json:",omitzero"`
	NoneOpen bool         `json:",omitempty"`
	Refusal  *wire.Bye    `json:",omitempty"` // for the client
	Failure  string       `json:",omitempty"` // after which another try may do better
}

func replyOf(ticket lobby.Ticket, err error) reply {
	switch refusal, isRefusal := errors.AsType[*wire.Bye](err); {
	case err == nil:
		return reply{Ticket: ticket}
	case isRefusal:
		return reply{Refusal: refusal}
	case errors.Is(err, lobby.ErrNoneOpen):
		return reply{NoneOpen: true}
	}
	return reply{Failure: err.Error()}
}

// err is the error that replyOf was given.
func (r reply) err() error {
	switch {
	case r.Refusal != nil:
		return r.Refusal
	case r.NoneOpen:
		return lobby.ErrNoneOpen
	case r.Failure != "":
		return fmt.Errorf("another node says: %.200s", r.Failure)
	}
	return nil
}

// Check refuses a ticket that a client could not use.
func (r reply) Check() error {
	if r.err() != nil {
		return nil
	}
	if r.Ticket.Token == "" {
		return errors.New("it has no token")
	}
	return directory.CheckURL(r.Ticket.URL)
}

// call asks a node, and waits for its reply. It gives up early if that node dies, or NATS is lost.
func (m *member) call(ctx context.Context, node string, c call) (lobby.Ticket, error) {
	if m.view.now().isCutOff {
		return lobby.Ticket{}, errCutOff
	}
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	go func() {
		_ = m.view.waitUntil(ctx, func(d *directory.Directory) bool { return !d.IsAlive(node) }) // any end of the wait ends the call
		cancel()
	}()
	data, _ := json.Marshal(c) // it holds only what was read as JSON
	message, err := m.conn.RequestWithContext(ctx, m.subjects.of(calls, node), data)
	if err != nil {
		return lobby.Ticket{}, fmt.Errorf("a node has not answered: %w", err)
	}
	answer, err := decode[reply](message)
	if err != nil {
		return lobby.Ticket{}, err
	}
	return answer.Ticket, answer.err()
}

// takeCalls gives each call a goroutine, since an arbiter waits for other calls, to this node too.
func (m *member) takeCalls(queue <-chan *nats.Msg) {
	for {
		select {
		case <-m.ctx.Done():
			return
		case message := <-queue:
			m.running.Go(func() {
				data, _ := json.Marshal(replyOf(m.serve(message))) // it holds only text
				_ = message.Respond(data)                          // the caller tries again
			})
		}
	}
}

func (m *member) serve(message *nats.Msg) (ticket lobby.Ticket, err error) {
	c, err := decode[call](message)
	if err != nil {
		m.complain(err)
		return ticket, err
	}
	switch c.Action {
	case arbitrate:
		ctx, cancel := context.WithTimeout(m.ctx, callTime)
		defer cancel()
		return m.arbitrate(ctx, c.Request)
	case seat:
		ticket.Token, err = m.server.Seat(c.Request)
	case open:
		ticket.Token, err = m.server.SeatOrOpen(c.Request)
	}
	ticket.URL = m.url
	return ticket, err
}
