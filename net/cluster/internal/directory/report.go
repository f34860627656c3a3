package directory

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/lobby"
)

// name is the form of a node's ID and of a room's code. An ID becomes a part of addresses, so it has no punctuation.
var name = regexp.MustCompile(`^[A-Z0-9]{1,32}$`)

// Report is what a node says of itself: its load, and how its list of rooms has changed.
type Report struct {
	Node      string
	URL       string
	Clients   int  `json:",omitempty"`
	Accepting bool `json:",omitempty"`

	// The list of rooms has a version. Rooms and Gone turn the version Base into Version, which has RoomCount rooms.
	Base, Version uint64
	RoomCount     int            `json:",omitempty"`
	Rooms         []net.RoomInfo `json:",omitempty"` // new or changed
	Gone          []string       `json:",omitempty"` // codes
	// Page counts from 1 in the reports of a whole list, which build on no version. Otherwise it is 0.
	Page int `json:",omitempty"`

	IsBeat    bool   `json:",omitempty"` // it is the node's heartbeat
	IsGoodbye bool   `json:",omitempty"` // the node has stopped
	Answers   uint64 `json:",omitempty"` // the number of a [Question], in a report that only its asker gets
}

// Question asks nodes to report all that they have not yet, and then to answer.
type Question struct {
	Node       string // that asks
	Number     uint64 `json:",omitempty"` // counts up, so an answer to one is an answer to all before it
	WantsWhole bool   `json:",omitempty"` // the asker has missed a report, and needs every room
}

// Check returns what is wrong with a question that has come from outside.
func (q Question) Check() error { return checkName("the node's ID", q.Node) }

// Check returns what is wrong with a report that has come from outside.
func (r Report) Check() error {
	if min(r.Clients, r.RoomCount, r.Page) < 0 {
		return errors.New("a count is negative")
	}
	if err := checkName("the node's ID", r.Node); err != nil {
		return err
	}
	for _, room := range r.Rooms {
		if err := checkRoom(room); err != nil {
			return err
		}
	}
	return CheckURL(r.URL)
}

func checkRoom(room net.RoomInfo) error {
	if err := checkName("a room's code", room.Code); err != nil {
		return err
	}
	if min(room.Players, room.Spectators) < 0 || room.Players > room.Seats {
		return fmt.Errorf("the room %s has %d players and %d spectators for %d seats", room.Code, room.Players, room.Spectators, room.Seats)
	}
	return CheckKey(lobby.Key(room.Kind, room.Match))
}

func checkName(what, text string) error {
	if !name.MatchString(text) {
		return fmt.Errorf("%s is %.40q, and not up to 32 capitals and digits", what, text)
	}
	return nil
}

// CheckKey refuses a match key that no server would have let in.
func CheckKey(key string) error {
	if len(key) > lobby.MaxKeyBytes {
		return fmt.Errorf("a kind and its match have %d bytes, and the limit is %d", len(key), lobby.MaxKeyBytes)
	}
	return nil
}

// CheckURL refuses what a client could not connect to.
func CheckURL(text string) error {
	const maxBytes = 1024
	parsed, err := url.Parse(text)
	if err != nil || len(text) > maxBytes || (parsed.Scheme != "ws" && parsed.Scheme != "wss") || parsed.Hostname() == "" {
		return fmt.Errorf("the public URL is %.80q, and not one such as wss://a.example.com/play or ws://10.0.0.1:2567", text)
	}
	if host := parsed.Hostname(); host == "0.0.0.0" || host == "::" {
		return fmt.Errorf("the public URL is %.80q, but clients cannot connect to %s: give this machine's name or address", text, host)
	}
	return nil
}
