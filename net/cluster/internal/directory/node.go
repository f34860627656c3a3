package directory

import (
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/lobby"
)

// node is what a directory has heard from one node.
type node struct {
	id, url   string
	clients   int
	accepting bool

	rooms map[string]map[string]net.RoomInfo // by match key, then code
	keys  map[string]string                  // by code

	version  uint64 // of its list of rooms
	isBehind bool   // a report was lost, so the list may be wrong until the whole one comes
	pagesOf  uint64 // the version whose first page last came: later pages of another would mend only a part
	answered uint64 // the highest number of a question

	diesAt   int // the beat at which it counts as dead, unless it is heard again
	mayAskAt int // the beat from which it may be asked for its whole list again
}

func newNode(id string) *node {
	return &node{id: id, rooms: map[string]map[string]net.RoomInfo{}, keys: map[string]string{}}
}

// apply takes in a report.
func (n *node) apply(report Report) {
	n.answered = max(n.answered, report.Answers)
	if report.Version < n.version { // it is a copy of an old one
		return
	}
	n.url = report.URL
	n.clients = report.Clients
	n.accepting = report.Accepting
	if report.Page == 1 {
		clear(n.rooms)
		clear(n.keys)
	}
	for _, code := range report.Gone {
		n.remove(code)
	}
	for _, room := range report.Rooms {
		n.put(room)
	}
	switch {
	case report.Page == 1 || report.Page > 1 && n.pagesOf == report.Version:
		n.pagesOf = report.Version
		n.isBehind = len(n.keys) != report.RoomCount
	case report.Base > n.version:
		n.isBehind = true
	}
	n.version = report.Version
}

func (n *node) put(room net.RoomInfo) {
	n.remove(room.Code)
	key := lobby.Key(room.Kind, room.Match)
	if n.rooms[key] == nil {
		n.rooms[key] = map[string]net.RoomInfo{}
	}
	n.rooms[key][room.Code] = room
	n.keys[room.Code] = key
}

func (n *node) remove(code string) {
	key := n.keys[code]
	delete(n.keys, code)
	delete(n.rooms[key], code)
	if len(n.rooms[key]) == 0 {
		delete(n.rooms, key)
	}
}

// fullestFor returns how many play in the fullest of the node's rooms that could seat a request, or false if none could.
// Only the node knows how many spectators a room takes.
func (n *node) fullestFor(key string, isSpectator bool) (players int, found bool) {
	for _, room := range n.rooms[key] {
		if !room.Private && (isSpectator || !room.Locked && room.Players < room.Seats) {
			players = max(players, room.Players)
			found = true
		}
	}
	return players, found
}
