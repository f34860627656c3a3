// Package directory is the rules of a cluster: what nodes tell each other, when one counts as dead, and which should have a room.
// It has no network, clock or lock. Each node keeps a [Directory], which is only a cache: a room's owner decides its seats.
package directory

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/lobby"
)

// Time is counted in a node's own heartbeats, as they come back to it the way that the others' do. So it stands still while that way
// is closed or the node itself is stalled, and neither makes another node seem dead.
const (
	// deadBeats is how long a node may be silent.
	deadBeats = 6
	// settleBeats is how long the others may take to come back after an outage, which each notices in its own time.
	settleBeats = 10
	// meetBeats is how long a new node listens before it decides anything. The first beat is sent at once.
	meetBeats = 2
	// askBeats is how long a whole list may take to come.
	askBeats = 2
	// rememberBeats is how long a dead node's rooms are kept, to tell their clients what happened.
	rememberBeats = 600
)

// Directory is what one node knows of all, itself included.
type Directory struct {
	self      string
	nodes     map[string]*node
	beats     int
	settlesAt int
}

// Owner is the node that has a room.
type Owner struct {
	ID, URL string
	IsAlive bool
}

// New returns the directory of the node with an ID.
func New(self string) *Directory {
	return &Directory{self: self, nodes: map[string]*node{}, settlesAt: settleBeats}
}

// Hear takes in a report that has been checked. It returns whether to ask the sender for its whole list, and the URLs of the
// nodes that have just been silent for too long.
func (d *Directory) Hear(report Report) (wantsWhole bool, died []string) {
	if report.IsGoodbye {
		delete(d.nodes, report.Node)
		return false, nil
	}
	sender := d.nodes[report.Node]
	if sender == nil {
		sender = newNode(report.Node)
		d.nodes[sender.id] = sender
	}
	sender.apply(report)
	sender.diesAt = max(sender.diesAt, d.beats+deadBeats)
	if report.IsBeat && sender.id == d.self {
		died = d.countBeat()
	}
	wantsWhole = sender.isBehind && report.Page == 0 && d.beats >= sender.mayAskAt
	if wantsWhole {
		sender.mayAskAt = d.beats + askBeats
	}
	return wantsWhole, died
}

func (d *Directory) countBeat() (died []string) {
	d.beats++
	for _, n := range d.nodes {
		switch d.beats {
		case n.diesAt:
			died = append(died, n.url)
		case n.diesAt + rememberBeats:
			delete(d.nodes, n.id)
		}
	}
	return died
}

// Resume follows an outage. It gives the nodes that were alive time to come back.
func (d *Directory) Resume() {
	d.settlesAt = d.beats + settleBeats
	for n := range d.living() {
		n.diesAt = d.settlesAt
	}
}

// HasMet reports whether a new node has listened for long enough to know the others.
func (d *Directory) HasMet() bool { return d.beats >= meetBeats }

// IsSettled reports whether every node has had the time to be heard, since the start or the last outage.
func (d *Directory) IsSettled() bool { return d.beats >= d.settlesAt }

// IsAlive reports whether a node has been heard lately, and has not said goodbye.
func (d *Directory) IsAlive(id string) bool {
	n := d.nodes[id]
	return n != nil && d.beats < n.diesAt
}

func (d *Directory) living() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, n := range d.nodes {
			if d.beats < n.diesAt && !yield(n) {
				return
			}
		}
	}
}

// HasAnswers reports whether every living node has answered a question. The directory then has all that was so when it was asked.
func (d *Directory) HasAnswers(number uint64) bool {
	for n := range d.living() {
		if n.answered < number || n.isBehind {
			return false
		}
	}
	return d.HasMet()
}

// Arbiter returns the node that decides, one request at a time, where those with a match key go. It is the one that hashes
// highest with the key, so nodes agree with no election, and one that comes or goes moves only its own share of the keys.
func (d *Directory) Arbiter(key string) (id string) {
	id = d.self
	var highest uint64
	for n := range d.living() {
		hash := sha256.Sum256([]byte(n.id + key))
		if weight := binary.BigEndian.Uint64(hash[:]); weight > highest {
			id, highest = n.id, weight
		}
	}
	return id
}

// WithSeatFor lists the nodes that seem to have a seat for a request with no code. The one with the fullest room is first.
func (d *Directory) WithSeatFor(request lobby.Request) (ids []string) {
	if request.Private {
		return nil
	}
	key := request.Key()
	fullest := map[string]int{}
	for n := range d.living() {
		if players, found := n.fullestFor(key, request.Spectate); found {
			fullest[n.id] = players
		}
	}
	return slices.SortedFunc(maps.Keys(fullest), func(a, b string) int { return cmp.Or(fullest[b]-fullest[a], cmp.Compare(a, b)) })
}

// Accepting lists the nodes that would open a room: first the one with the fewest clients, and of those the fewest rooms.
func (d *Directory) Accepting() (ids []string) {
	byLoad := func(a, b *node) int {
		return cmp.Or(a.clients-b.clients, len(a.keys)-len(b.keys), cmp.Compare(a.id, b.id))
	}
	for _, n := range slices.SortedFunc(d.living(), byLoad) {
		if n.accepting {
			ids = append(ids, n.id)
		}
	}
	return ids
}

// OwnerOf returns the other node that has a room, or that had it as it died. If there is none, the ID is empty.
func (d *Directory) OwnerOf(code string) Owner {
	for _, n := range d.nodes {
		if _, has := n.keys[code]; has && n.id != d.self {
			return Owner{ID: n.id, URL: n.url, IsAlive: d.IsAlive(n.id)}
		}
	}
	return Owner{}
}

// Rooms lists the rooms of the other living nodes, in no order.
func (d *Directory) Rooms() (rooms []net.RoomInfo) {
	for n := range d.living() {
		if n.id == d.self {
			continue
		}
		for _, matching := range n.rooms {
			rooms = slices.AppendSeq(rooms, maps.Values(matching))
		}
	}
	return rooms
}

// Others lists the URLs of the other living nodes, in no order.
func (d *Directory) Others() (urls []string) {
	for n := range d.living() {
		if n.id != d.self {
			urls = append(urls, n.url)
		}
	}
	return urls
}
