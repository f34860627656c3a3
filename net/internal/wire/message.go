package wire

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
)

const (
	maxNameBytes = 64
	// bytesPerCost is how many bytes of a frame count as one more message toward a rate.
	bytesPerCost = 1024
)

// Message is a named message, in either direction.
type Message struct {
	Name string
	Data []byte // JSON
	Seen Moment // from a client only
}

// Moment is a time in a room, in sixteenths of a tick. A client says with one which moment its picture showed.
type Moment uint64

const momentsPerTick = 16

// MomentAt returns the moment that is some ticks, not fewer than zero, from the room's start.
func MomentAt(ticks float64) Moment { return Moment(ticks * momentsPerTick) }

// Ticks undoes [MomentAt].
func (m Moment) Ticks() float64 { return float64(m) / momentsPerTick }

func (r *reader) moment() Moment { return Moment(r.number(maxCount * momentsPerTick)) }

// NewMessage checks a name, and encodes any value that a script could be given.
func NewMessage(name string, value any) (Message, error) {
	if err := checkName(name); err != nil {
		return Message{}, err
	}
	data, err := EncodeData(value)
	if err != nil {
		return Message{}, fmt.Errorf("the message %q: %w", name, err)
	}
	return Message{Name: name, Data: data}, nil
}

func checkName(name string) error {
	if name == "" || len(name) > maxNameBytes || !utf8.ValidString(name) {
		return fmt.Errorf("a message's name must be from 1 to %d bytes of UTF-8", maxNameBytes)
	}
	return nil
}

// Size returns the bytes of the name and the data, which is what limits count.
func (m Message) Size() int { return len(m.Name) + len(m.Data) }

// Cost returns how many messages one of some size counts as, toward a rate.
func Cost(size int) int { return 1 + size/bytesPerCost }

// Encode returns a client's frame.
func (m Message) Encode() []byte {
	frame := binary.AppendUvarint([]byte{byte(TagMessage)}, uint64(m.Seen))
	return m.appendTo(frame)
}

func (m Message) appendTo(frame []byte) []byte {
	return appendSized(appendSized(frame, m.Name), m.Data)
}

// DecodeMessage reads a client's frame. The data shares the frame's bytes, and is yet to be checked by [ParseData].
func DecodeMessage(frame []byte) (Message, error) {
	r := readerOf(frame)
	seen := r.moment()
	m := r.message()
	m.Seen = seen
	return m, r.finish("a message")
}

func (r *reader) message() Message {
	m := Message{Name: string(r.sized()), Data: r.sized()}
	if err := checkName(m.Name); err != nil {
		r.fail(err)
	}
	return m
}

// Plain returns a value as plain data that JSON can hold.
func Plain(value any) (any, error) {
	data, err := script.Encode(value)
	if err != nil {
		return nil, err
	}
	return data, codec.RefuseOpaque(data)
}

// Sendable is [Plain] for what a game sends. It also refuses a struct with only private fields, which would arrive as zero.
func Sendable(value any) (any, error) {
	data, err := peerCodec.Encode(value)
	if err != nil {
		return nil, err
	}
	return data, codec.RefuseOpaque(data)
}

var peerCodec = &codec.Codec{ForPeers: true}

// EncodeData returns a value as JSON, in the form that a script would see it in.
func EncodeData(value any) ([]byte, error) {
	data, err := Sendable(value)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // which would make a client's text six times as long, in a room that passes it on
	err = encoder.Encode(data)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

// ParseData reads JSON as plain data that any script can be given.
func ParseData(text []byte) (any, error) {
	if !utf8.Valid(text) {
		return nil, errors.New("it is not UTF-8")
	}
	var data any
	if err := json.Unmarshal(text, &data); err != nil {
		return nil, err
	}
	return script.Encode(data) // which refuses what nests too deeply
}

// Ping is what a client sends every second. It keeps the connection alive, and says how far the client has read.
type Ping struct {
	Clock    int // the client's, in milliseconds
	Tick     int // of the newest patch that it has
	Received int // how many of the seat's messages it has
}

// Encode returns the frame.
func (p Ping) Encode() []byte {
	return appendCount(appendCount(appendCount([]byte{byte(TagPing)}, p.Clock), p.Tick), p.Received)
}

// DecodePing reads what [Ping.Encode] gave.
func DecodePing(frame []byte) (Ping, error) {
	r := readerOf(frame)
	p := Ping{Clock: r.count(), Tick: r.count(), Received: r.count()}
	return p, r.finish("a ping")
}

// Pong answers a [Ping].
type Pong struct {
	Clock    int // the ping's
	Received int // how many of the client's messages the room has
}

// Encode returns the frame.
func (p Pong) Encode() []byte {
	return appendCount(appendCount([]byte{byte(TagPong)}, p.Clock), p.Received)
}

// DecodePong reads what [Pong.Encode] gave.
func DecodePong(frame []byte) (Pong, error) {
	r := readerOf(frame)
	p := Pong{Clock: r.count(), Received: r.count()}
	return p, r.finish("a pong")
}
