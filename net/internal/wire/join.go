package wire

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/script"
)

// helloMark starts every version's [Hello].
const helloMark = "jengine"

// MaxHelloBytes is the size of the largest [Hello]. It has room for a signed token.
const MaxHelloBytes = 8 << 10

// Hello is a client's first frame. It asks for a list, returns to a seat by its token, or else asks for a seat.
type Hello struct {
	Game        string `json:"game"`
	GameVersion string `json:"game_version,omitempty"`

	List bool `json:"list,omitempty"`

	Token    string `json:"token,omitempty"`
	Received int    `json:"received,omitempty"` // how many of the seat's messages the client has
	Attempt  int    `json:"attempt,omitempty"`  // rises with each of the client's connections

	Kind     string         `json:"kind,omitempty"`
	Match    map[string]any `json:"match,omitempty"`
	Code     string         `json:"code,omitempty"`
	Private  bool           `json:"private,omitempty"`
	Spectate bool           `json:"spectate,omitempty"`
	Auth     string         `json:"auth,omitempty"`
	Player   any            `json:"player,omitempty"`
}

// Encode fails if Match or Player is not plain data, or the frame is too large.
func (h Hello) Encode() ([]byte, error) {
	text, err := json.Marshal(h)
	frame := append(appendCount([]byte(helloMark), Version), text...)
	if len(frame) > MaxHelloBytes {
		return nil, fmt.Errorf("the options take %d bytes, and the limit is %d", len(frame), MaxHelloBytes)
	}
	return frame, err
}

// DecodeHello returns a refusal for anything but a well-formed Hello of this version.
func DecodeHello(frame []byte) (Hello, *Bye) {
	rest, isMarked := bytes.CutPrefix(frame, []byte(helloMark))
	version, size := binary.Uvarint(rest)
	switch {
	case !isMarked || size <= 0:
		return Hello{}, Byef(Malformed, "this is a jengine server, and the first message is not a jengine client's")
	case version != Version:
		return Hello{}, Byef(OtherVersion, "the server speaks version %d of the protocol, and the client version %d", Version, version)
	case len(frame) > MaxHelloBytes:
		return Hello{}, Byef(OverLimit, "the first message has %d bytes, and the limit is %d", len(frame), MaxHelloBytes)
	}
	var hello Hello
	data, err := ParseData(rest[size:])
	if err == nil {
		err = script.Decode(data, &hello)
	}
	if err != nil {
		return Hello{}, Byef(Malformed, "the first message is malformed: %v", err)
	}
	return hello, nil
}

// Welcome gives a client its seat, on joining and on every return.
type Welcome struct {
	Room  net.RoomInfo `json:"room"`
	Seat  int          `json:"seat"` // 0 for a spectator
	Token string       `json:"token"`
	Nodes []string     `json:"nodes,omitempty"` // others of the cluster, to ask if this one stops answering

	Received int `json:"received"` // how many of the client's messages the room has
	Resent   int `json:"resent"`   // how many of the room's messages come before the first that it now sends

	Match         *Match   `json:"match,omitempty"` // in a rollback room, which has no patches
	Actions       []string `json:"actions"`
	TicksPerPatch int      `json:"ticks_per_patch"`
	Delay         float64  `json:"delay"` // seconds by which the client's picture should trail the newest patch

	MessageBytes      int     `json:"message_bytes"`
	MessagesPerSecond int     `json:"messages_per_second"`
	Hold              float64 `json:"hold"`              // seconds for which the seat waits for a dropped client
	Stepped           bool    `json:"stepped,omitempty"` // a test steps the server, so real time means nothing
}

// Redirect sends a client to the node that holds a seat for it.
type Redirect struct {
	URL   string `json:"url"`
	Token string `json:"token"`
}

// Listing answers a [Hello] that asks for a list.
type Listing struct {
	Rooms []net.RoomInfo `json:"rooms"`
}

// Bye is the server's last frame on a connection: a refusal, or the end of a seat. Its form is the same in every version.
type Bye struct {
	Cause  Cause  `json:"cause"`
	Reason string `json:"reason"`
}

// Byef returns a Bye whose reason is formatted.
func Byef(cause Cause, format string, args ...any) *Bye {
	return &Bye{Cause: cause, Reason: fmt.Sprintf(format, args...)}
}

func (b *Bye) Error() string { return b.Reason }

// Cause is a [Bye]'s reason, for a program to read.
type Cause string

// The causes. Only after Unavailable or Full does a client that has a seat try again.
const (
	OtherVersion Cause = "version"     // of the protocol or of the game
	OtherGame    Cause = "game"        // by its name
	Denied       Cause = "denied"      // by the server's hook
	NoRoom       Cause = "no_room"     // of that kind or code, or the seat is gone
	Full         Cause = "full"        // the room or the server
	Unavailable  Cause = "unavailable" // for now
	Malformed    Cause = "malformed"   // what the client sent
	OverLimit    Cause = "limit"       // what it sent, or has not read
	Kicked       Cause = "kicked"      // by the room, or by a newer connection to the seat
	Ended        Cause = "ended"       // the room is over, or the server has stopped
	Failed       Cause = "failed"      // the room has broken
)

// control is the frames that are JSON after their tag.
type control interface {
	Welcome | Redirect | Listing | Bye | Desync
}

// EncodeControl returns a frame that is JSON after its tag.
func EncodeControl[T control](tag Tag, content T) []byte {
	text, _ := json.Marshal(content) // these hold only what was read as JSON, and finite numbers
	return append([]byte{byte(tag)}, text...)
}

// DecodeControl reads what [EncodeControl] gave.
func DecodeControl[T control](frame []byte) (T, error) {
	var content T
	r := readerOf(frame)
	if err := json.Unmarshal(r.takeRest(), &content); err != nil {
		r.fail(err)
	}
	return content, r.finish(fmt.Sprintf("the frame %q", rune(TagOf(frame))))
}
