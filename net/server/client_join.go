package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jengine-go/jengine/net/internal/lobby"
	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// joinTime is how long authenticating and placing a client may take.
	joinTime = 10 * time.Second
	// maxListed is how many rooms a client is told of.
	maxListed = 1000
)

// greet answers a client's first frame. Afterwards the client has a seat, or has been dismissed.
func (c *client) greet(frame []byte) {
	err := c.answer(frame)
	if err == nil {
		return
	}
	c.server.counts.refusals.Add(1)
	bye, isForClient := errors.AsType[*wire.Bye](err)
	if !isForClient {
		c.server.clientsLog.Warn("a client could not be placed: " + err.Error())
		bye = wire.Byef(wire.Unavailable, "the server cannot reach the others of its cluster just now")
	}
	c.dismiss(bye)
}

func (c *client) answer(frame []byte) error {
	s := c.server
	hello, bye := wire.DecodeHello(frame)
	if bye == nil {
		bye = s.game.checkClient(hello)
	}
	if bye != nil {
		return bye
	}
	ctx, cancel := context.WithTimeout(s.ctx, joinTime)
	defer cancel()
	switch {
	case hello.List:
		rooms := s.Rooms()
		c.send(wire.EncodeControl(wire.TagListing, wire.Listing{Rooms: rooms[:min(len(rooms), maxListed)]}))
		c.dismiss(nil)
		return nil
	case hello.Token != "":
		return c.takeSeat(ctx, hello.Token, claim{received: hello.Received, attempt: hello.Attempt})
	}
	request, err := c.admit(ctx, hello)
	if err != nil {
		return err
	}
	ticket, err := s.place(ctx, request)
	if err != nil {
		return err
	}
	if ticket.URL != "" {
		c.redirect(ticket)
		return nil
	}
	return c.takeSeat(ctx, ticket.Token, claim{})
}

// admit checks and authenticates a request for a seat.
func (c *client) admit(ctx context.Context, hello wire.Hello) (lobby.Request, error) {
	request := lobby.Request{
		Kind: hello.Kind, Match: hello.Match, Code: strings.ToUpper(strings.TrimSpace(hello.Code)),
		Private: hello.Private, Spectate: hello.Spectate, Player: hello.Player,
	}
	if _, bye := c.server.game.kind(request.Kind); bye != nil {
		return request, bye
	}
	if size := len(request.Key()); size > lobby.MaxKeyBytes {
		return request, wire.Byef(wire.OverLimit, "the option match has %d bytes, and the limit is %d", size, lobby.MaxKeyBytes)
	}
	if c.server.authenticate == nil {
		return request, nil
	}
	user, err := c.server.callAuth(ctx, Join{
		Kind: request.Kind, Match: request.Match, Code: request.Code, Private: request.Private, Spectate: request.Spectate,
		Auth: hello.Auth, Player: request.Player, Request: c.request,
	})
	if err != nil {
		return request, wire.Byef(wire.Denied, "%v", err)
	}
	request.User = user
	return request, nil
}

// callAuth calls the user's hook. If that panics, the client is refused and learns no more.
func (s *Server) callAuth(ctx context.Context, join Join) (user string, err error) {
	defer func() {
		if value := recover(); value != nil {
			s.logger.Error(fmt.Sprintf("the function given to WithAuth has panicked: %v", value))
			err = errors.New("the server could not check who this is")
		}
	}()
	return s.authenticate(ctx, join)
}

func (s *Server) place(ctx context.Context, request lobby.Request) (lobby.Ticket, error) {
	if s.cluster != nil {
		return s.cluster.Place(ctx, request)
	}
	token, err := s.lobby.SeatOrOpen(request)
	return lobby.Ticket{Token: token}, err
}

func (c *client) redirect(ticket lobby.Ticket) {
	c.send(wire.EncodeControl(wire.TagRedirect, wire.Redirect{URL: ticket.URL, Token: ticket.Token}))
	c.dismiss(nil)
}

// takeSeat gives the client the seat that a token is for, or sends it to the node that has its room.
func (c *client) takeSeat(ctx context.Context, token string, claim claim) error {
	s := c.server
	r, held := s.lobby.seatOf(token)
	if r == nil && s.cluster != nil {
		url, err := s.cluster.Locate(ctx, codeIn(token))
		if err == nil {
			c.redirect(lobby.Ticket{URL: url, Token: token})
		}
		return err
	}
	if held == nil {
		return seatIsGone()
	}
	if !held.allowance.others.AllowN(s.now(), connectionCost) {
		return wire.Byef(wire.Unavailable, "the client has come back to its seat too often")
	}
	c.seat = held
	c.inRoom.Store(r)
	r.post(arrival{kind: connected, seat: held, client: c, claim: claim})
	return nil
}

func seatIsGone() *wire.Bye {
	return wire.Byef(wire.NoRoom, "the seat is gone: its room has ended, or has stopped waiting for it")
}
