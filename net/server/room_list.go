package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/lobby"
	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// codeLetters leaves out those that are mistaken for each other: I, O, 0 and 1.
	codeLetters = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	// codeLength gives 40 bits, so that one guess in a thousand million finds one of a thousand rooms.
	codeLength = 8
)

// roomList knows a server's rooms and who has a seat in each. It decides every join, and is the server's [lobby.Node].
type roomList struct {
	server *Server

	mu       sync.Mutex
	byCode   map[string]*listedRoom
	byKey    map[string][]*listedRoom // those that are not private, oldest first
	opened   uint64                   // how many there have been
	draining bool
	emptied  chan struct{} // closed when it is draining and has no room
}

// listedRoom is what the list knows of a room. The list's lock guards it.
type listedRoom struct {
	room    *room
	info    net.RoomInfo
	isTaken []bool           // by a seat's number, less one
	seats   map[string]*seat // by token, spectators' too
}

func newRoomList(s *Server) *roomList {
	return &roomList{server: s, byCode: map[string]*listedRoom{}, byKey: map[string][]*listedRoom{}, emptied: make(chan struct{})}
}

func compareRooms(a, b net.RoomInfo) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Code, b.Code))
}

// codeIn returns the code of the room that a seat's token is for.
func codeIn(token string) string {
	code, _, _ := strings.Cut(token, ".")
	return code
}

func (l *roomList) Game() string {
	return fmt.Sprintf("%q %q", l.server.game.name, l.server.game.version)
}

func (l *roomList) Status() lobby.Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	status := lobby.Status{Rooms: []net.RoomInfo{}, Accepting: !l.draining && len(l.byCode) < l.server.limits.Rooms}
	for _, listed := range l.byCode {
		info := listed.info
		info.Locked = info.Locked || l.draining
		status.Rooms = append(status.Rooms, info)
		status.Clients += len(listed.seats)
	}
	slices.SortFunc(status.Rooms, compareRooms)
	return status
}

func (l *roomList) Seat(request lobby.Request) (token string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	listed, err := l.find(request)
	if err != nil {
		return "", err
	}
	return l.hold(listed, request), nil
}

func (l *roomList) SeatOrOpen(request lobby.Request) (token string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	listed, err := l.find(request)
	if errors.Is(err, lobby.ErrNoneOpen) {
		listed, err = l.open(request)
	}
	if err != nil {
		return "", err
	}
	return l.hold(listed, request), nil
}

// find returns the room for a request, among those that exist.
func (l *roomList) find(request lobby.Request) (*listedRoom, error) {
	if request.Code != "" {
		return l.findByCode(request)
	}
	if request.Private || l.draining {
		return nil, lobby.ErrNoneOpen
	}
	var fullest *listedRoom
	for _, listed := range l.byKey[request.Key()] {
		if listed.refuse(request) == nil && (fullest == nil || listed.info.Players > fullest.info.Players) {
			fullest = listed
		}
	}
	if fullest == nil {
		return nil, lobby.ErrNoneOpen
	}
	return fullest, nil
}

func (l *roomList) findByCode(request lobby.Request) (*listedRoom, error) {
	listed := l.byCode[request.Code]
	switch {
	case listed == nil || listed.info.Kind != request.Kind:
		return nil, wire.Byef(wire.NoRoom, "there is no room of the kind %q with the code %.32q", request.Kind, request.Code)
	case l.draining:
		return nil, refusalWhileDraining()
	}
	return listed, listed.refuse(request)
}

func refusalWhileDraining() *wire.Bye {
	return wire.Byef(wire.Unavailable, "the server is shutting down")
}

// refuse returns why the room has no seat for a request, or nil.
func (listed *listedRoom) refuse(request lobby.Request) error {
	info := &listed.info
	switch {
	case request.Spectate && info.Spectators >= listed.room.kind.Spectators:
		return wire.Byef(wire.Full, "the room has no place for another spectator")
	case request.Spectate:
		return nil
	case info.Locked:
		return wire.Byef(wire.Full, "the room is locked")
	case info.Players >= info.Seats:
		return wire.Byef(wire.Full, "the room is full")
	}
	return nil
}

// open starts a room for a request.
func (l *roomList) open(request lobby.Request) (*listedRoom, error) {
	s := l.server
	kind, bye := s.game.kind(request.Kind)
	switch {
	case bye != nil:
		return nil, bye
	case l.draining:
		return nil, refusalWhileDraining()
	case request.Spectate:
		return nil, wire.Byef(wire.NoRoom, "there is no room of the kind %q with a place for a spectator", request.Kind)
	case len(l.byCode) >= s.limits.Rooms:
		return nil, wire.Byef(wire.Full, "the server has all the rooms that it can take")
	}
	info := net.RoomInfo{Code: l.newCode(), Kind: request.Kind, Match: request.Match, Seats: kind.Seats, Private: request.Private}
	if info.Match == nil { // so that JSON has an object for it, and never null
		info.Match = map[string]any{}
	}
	r := newRoom(s, info, kind, l.opened, l.newSeed())
	l.opened++
	listed := &listedRoom{room: r, info: info, isTaken: make([]bool, kind.Seats), seats: map[string]*seat{}}
	l.byCode[info.Code] = listed
	if !info.Private {
		l.byKey[request.Key()] = append(l.byKey[request.Key()], listed)
	}
	s.counts.roomsOpened.Add(1)
	if !s.stepped {
		s.running.Go(r.run)
	}
	return listed, nil
}

func (l *roomList) newCode() string {
	code := make([]byte, codeLength)
	for {
		if l.server.stepped && l.server.cluster == nil {
			_, _ = mathrand.NewChaCha8([32]byte{byte(l.opened), byte(l.opened >> 8), code[0], code[1]}).Read(code) // it cannot fail
		} else {
			_, _ = rand.Read(code) // nor can this
		}
		for i, random := range code {
			code[i] = codeLetters[int(random)%len(codeLetters)]
		}
		if l.byCode[string(code)] == nil {
			return string(code)
		}
	}
}

func (l *roomList) newSeed() uint64 {
	switch {
	case l.server.seed != nil:
		return *l.server.seed + l.opened
	case l.server.stepped:
		return l.opened
	}
	return mathrand.Uint64()
}

// hold takes a seat in a room that has one, and tells the room to expect its client.
func (l *roomList) hold(listed *listedRoom, request lobby.Request) (token string) {
	held := &seat{
		token:     listed.info.Code + "." + rand.Text(),
		player:    Player{User: request.User, Data: request.Player},
		allowance: newAllowance(&l.server.limits),
	}
	if request.Spectate {
		listed.info.Spectators++
	} else {
		free := slices.Index(listed.isTaken, false)
		listed.isTaken[free] = true
		listed.info.Players++
		held.number = free + 1
	}
	listed.seats[held.token] = held
	listed.room.post(arrival{kind: reserved, seat: held})
	l.changed()
	return held.token
}

// seatOf returns the seat that has a token, or nil. The room is nil only if this server has none with the token's code.
func (l *roomList) seatOf(token string) (*room, *seat) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if listed := l.byCode[codeIn(token)]; listed != nil {
		return listed.room, listed.seats[token]
	}
	return nil, nil
}

// edit calls fn with a room's entry, unless it has been removed.
func (l *roomList) edit(r *room, fn func(*listedRoom)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if listed := l.byCode[r.info.Code]; listed != nil && listed.room == r {
		fn(listed)
	}
}

func (l *roomList) infoOf(r *room) net.RoomInfo {
	info := r.info
	l.edit(r, func(listed *listedRoom) { info = listed.info })
	return info
}

// release frees a seat for another client.
func (l *roomList) release(r *room, freed *seat) {
	l.edit(r, func(listed *listedRoom) {
		delete(listed.seats, freed.token)
		if freed.isSpectator() {
			listed.info.Spectators--
		} else {
			listed.isTaken[freed.number-1] = false
			listed.info.Players--
		}
		l.changed()
	})
}

func (l *roomList) setLocked(r *room, locked bool) {
	l.edit(r, func(listed *listedRoom) {
		listed.info.Locked = locked
		l.changed()
	})
}

// removeIfEmpty removes a room unless a seat has just been taken in it, and reports whether it did.
func (l *roomList) removeIfEmpty(r *room) (removed bool) {
	l.edit(r, func(listed *listedRoom) {
		removed = listed.info.Players == 0
		if removed {
			l.unlist(listed)
		}
	})
	return removed
}

func (l *roomList) remove(r *room) { l.edit(r, l.unlist) }

func (l *roomList) unlist(listed *listedRoom) {
	delete(l.byCode, listed.info.Code)
	key := lobby.Key(listed.info.Kind, listed.info.Match)
	l.byKey[key] = slices.DeleteFunc(l.byKey[key], func(other *listedRoom) bool { return other == listed })
	if len(l.byKey[key]) == 0 {
		delete(l.byKey, key)
	}
	if l.draining && len(l.byCode) == 0 {
		close(l.emptied)
	}
	l.changed()
}

// all returns the rooms, oldest first.
func (l *roomList) all() []*room {
	l.mu.Lock()
	defer l.mu.Unlock()
	rooms := make([]*room, 0, len(l.byCode))
	for _, listed := range l.byCode {
		rooms = append(rooms, listed.room)
	}
	slices.SortFunc(rooms, func(a, b *room) int { return cmp.Compare(a.age, b.age) })
	return rooms
}

// drain refuses every later join, and tells the rooms. The channel is closed when none is left. Call it once.
func (l *roomList) drain() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.draining = true
	for _, listed := range l.byCode {
		listed.room.post(arrival{kind: draining})
	}
	if len(l.byCode) == 0 {
		close(l.emptied)
	}
	l.changed()
	return l.emptied
}

func (l *roomList) isDraining() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.draining
}

func (l *roomList) changed() {
	if l.server.cluster != nil {
		l.server.cluster.Changed()
	}
}
