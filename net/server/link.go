package server

import (
	"encoding/binary"
	"encoding/json"
	"errors"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// The channels of a recording that hold what a room was told.
const (
	setupChannel = "room.setup"
	eventChannel = "room.events"
)

// setupVersion is that of the items in those channels. Events hold clients' frames, so it rises with [wire.Version] too.
const setupVersion = 1

// link is all that passes between a room and the package in its engine. What goes in goes through Host.Outside, as bytes, so a
// recording of the engine replays with no room.
type link struct {
	setup  setup
	events [][]byte // for the next tick

	hasStarted bool    // the first scene has been entered
	orders     []order // of the last tick
	sights     *sights // of the last tick, if that ended with a patch
}

// setup is what a room's engine is told before its first scene.
type setup struct {
	Version int
	Room    net.RoomInfo
	Kind    Kind
}

func (l *link) post(e event) { l.events = append(l.events, e.encode()) }

// takeEvents returns a slice that is good until the next post.
func (l *link) takeEvents() [][]byte {
	events := l.events
	l.events = events[:0]
	return events
}

// takeOrders returns a slice that is good until the next tick.
func (l *link) takeOrders() []order {
	orders := l.orders
	l.orders = orders[:0]
	return orders
}

// event is something that has happened to a room. Recordings hold its kind, its number as a varint, and then its data.
type event struct {
	kind   eventKind
	number int // a seat's, or how many spectators there are
	data   []byte
}

type eventKind byte

const (
	eventJoined     eventKind = 'J' // its data is a joining, as JSON
	eventDropped    eventKind = 'D'
	eventReturned   eventKind = 'R'
	eventLeft       eventKind = 'L'
	eventFrame      eventKind = 'F' // its data is a client's input or message
	eventSpectators eventKind = 'S'
	eventDraining   eventKind = 'Q'
)

// joining is who has taken a seat.
type joining struct {
	Serial int
	Player Player
}

func joinEvent(s *seat) event {
	data, _ := json.Marshal(joining{Serial: s.serial, Player: s.player}) // the player's data was read as JSON
	return event{kind: eventJoined, number: s.number, data: data}
}

func (e event) encode() []byte {
	item := append(make([]byte, 0, 3+len(e.data)), byte(e.kind))
	return append(binary.AppendUvarint(item, uint64(e.number)), e.data...)
}

func decodeEvent(item []byte) (event, error) {
	if len(item) > 0 {
		if number, size := binary.Uvarint(item[1:]); size > 0 && number <= maxSeats {
			return event{kind: eventKind(item[0]), number: int(number), data: item[1+size:]}, nil
		}
	}
	return event{}, errors.New("an event is malformed")
}

// order is something that a game asks of its room.
type order struct {
	kind    orderKind
	serial  int // of the seat that it is for
	message wire.Message
	bye     *wire.Bye
	locked  bool
}

type orderKind int

const (
	orderSend orderKind = iota
	orderSendToSpectators
	orderKick
	orderLock
	orderEnd
)

// sights is what each seat may see at the end of one tick.
type sights struct {
	bySeat []sight // by number, where 0 stands for every spectator
}

type sight struct {
	view *wire.View
	step int // the client's, whose input the tick had
}
