package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
)

// The frames of a rollback room. Pings, pongs and the frames of joining and leaving are as in any room.
const (
	TagFollow Tag = 'F' // from a client
	TagMove   Tag = 'V' // from a client
	TagHashes Tag = 'H' // from a client
	TagPieces Tag = 'X' // from a client, and passed on to the others
	TagOver   Tag = 'Z' // from a client; it has no fields
	TagTracks Tag = 'T' // from the room
	TagDesync Tag = 'Y' // from the room
)

const (
	// MaxMatchSeats is how many can play in a rollback room: as many as package input has players.
	MaxMatchSeats = 8
	// MaxWindow is how many ticks a client may guess.
	MaxWindow = 60
	// MaxInputDelay is for how many ticks it may hold its own input back.
	MaxInputDelay = 15
	// MaxHashesInFrame keeps a frame of hashes or pieces within what any server reads.
	MaxHashesInFrame = 1024
	// MaxPieces is how many pieces of one tick a client may send.
	MaxPieces = 64 * MaxHashesInFrame
)

// Match is what a [Welcome] to a rollback room adds.
type Match struct {
	Scene      string `json:"scene"`
	Seed       uint64 `json:"seed,string"` // as text, since JSON's numbers lose its low bits
	InputDelay int    `json:"input_delay"`
	Window     int    `json:"window"`
}

// Move is what one seat does in one tick. It can be compared.
type Move struct {
	// Player numbers whoever has the seat, from 1 in the order that they came to the room. It is 0 for nobody.
	Player int
	// Pushes has a byte for each action, from 0 to 127. Those that it lacks are at rest, and it does not end with a 0.
	Pushes string
}

// Push returns how far an action is pushed, from 0 to 1.
func (m Move) Push(action int) float64 { return Controls{actions: m.Pushes}.Push(action).Value }

// NewPushes rounds some values from 0 to 1.
func NewPushes(values []float64) string {
	pushes := make([]byte, 0, len(values))
	for _, value := range values[:min(len(values), MaxActions)] {
		pushes = append(pushes, byte(math.Round(value*fullPush)))
	}
	for len(pushes) > 0 && pushes[len(pushes)-1] == 0 {
		pushes = pushes[:len(pushes)-1]
	}
	return string(pushes)
}

func (r *reader) pushes() string {
	pushes := r.take(int(r.number(MaxActions)))
	for i, push := range pushes {
		if push > fullPush || push == 0 && i == len(pushes)-1 {
			r.fail(errors.New("an action's byte is out of range"))
		}
	}
	return string(pushes)
}

// Follow asks for every seat's moves from a tick on. A client sends it once on each connection.
type Follow struct{ From int }

// Encode returns the frame.
func (f Follow) Encode() []byte { return appendCount([]byte{byte(TagFollow)}, f.From) }

// DecodeFollow reads what [Follow.Encode] gave.
func DecodeFollow(frame []byte) (Follow, error) {
	r := readerOf(frame)
	f := Follow{From: r.count()}
	return f, r.finish("a request to follow")
}

// OwnMove is a client's input for one tick. It has no seat: the room knows whose connection it came on.
type OwnMove struct {
	Tick   int
	Lead   int // how many ticks that is past the last that the client has of the slowest other player
	Pushes string
}

// maxLead bounds a lead, either way.
const maxLead = 2 * (MaxWindow + MaxInputDelay)

// Encode returns the frame.
func (m OwnMove) Encode() []byte {
	frame := appendCount([]byte{byte(TagMove)}, m.Tick)
	frame = binary.AppendUvarint(frame, toZigzag(int64(min(max(m.Lead, -maxLead), maxLead))))
	return appendSized(frame, m.Pushes)
}

// DecodeOwnMove reads what [OwnMove.Encode] gave.
func DecodeOwnMove(frame []byte) (OwnMove, error) {
	r := readerOf(frame)
	m := OwnMove{Tick: r.count(), Lead: int(r.signed(maxLead)), Pushes: r.pushes()}
	return m, r.finish("a move")
}

// Run is one move, for some ticks on end.
type Run struct {
	Ticks int
	Move
}

// Stretch is the next part of one seat's moves.
type Stretch struct {
	Seat int // from 1
	Runs []Run
}

// Tracks is the moves that a room has settled since it last told a client.
type Tracks struct {
	// Others is how many other players are sending moves, and Leads is the sum of their leads.
	Others, Leads int
	// Players has the data of those who have come to the room since, as JSON. They go on from the last of this connection.
	Players   []json.RawMessage
	Stretches []Stretch
}

// Encode returns the frame.
func (t Tracks) Encode() []byte {
	frame := appendCount([]byte{byte(TagTracks)}, t.Others)
	frame = binary.AppendUvarint(frame, toZigzag(int64(t.Leads)))
	frame = appendCount(frame, len(t.Players))
	for _, data := range t.Players {
		frame = appendSized(frame, []byte(data))
	}
	frame = appendCount(frame, len(t.Stretches))
	for _, stretch := range t.Stretches {
		frame = appendCount(appendCount(frame, stretch.Seat), len(stretch.Runs))
		for _, run := range stretch.Runs {
			frame = appendSized(appendCount(appendCount(frame, run.Ticks), run.Player), run.Pushes)
		}
	}
	return frame
}

// DecodeTracks reads what [Tracks.Encode] gave.
func DecodeTracks(frame []byte) (Tracks, error) {
	r := readerOf(frame)
	t := Tracks{Others: int(r.number(MaxMatchSeats)), Leads: int(r.signed(MaxMatchSeats * maxLead))}
	for left := r.length(); left > 0 && r.err == nil; left-- {
		t.Players = append(t.Players, r.sized())
	}
	for left := r.number(MaxMatchSeats); left > 0 && r.err == nil; left-- {
		stretch := Stretch{Seat: int(r.number(MaxMatchSeats))}
		for runs := r.length(); runs > 0 && r.err == nil; runs-- {
			stretch.Runs = append(stretch.Runs, Run{Ticks: r.count(), Move: Move{Player: r.count(), Pushes: r.pushes()}})
		}
		if stretch.Seat == 0 {
			r.fail(errors.New("there is no seat 0"))
		}
		t.Stretches = append(t.Stretches, stretch)
	}
	return t, r.finish("a list of moves")
}

// Hashes is a list of them. With [TagHashes] it has one for each tick from Tick on. With [TagPieces] it has some of those of the
// pieces of that one tick, and an empty list follows the last.
type Hashes struct {
	Tick   int
	Seat   int // whose they are; 0 from a client
	Hashes []uint32
}

// Encode returns the frame.
func (h Hashes) Encode(tag Tag) []byte {
	frame := appendCount(appendCount(appendCount([]byte{byte(tag)}, h.Tick), h.Seat), len(h.Hashes))
	for _, hash := range h.Hashes {
		frame = binary.LittleEndian.AppendUint32(frame, hash)
	}
	return frame
}

// DecodeHashes reads what [Hashes.Encode] gave.
func DecodeHashes(frame []byte) (Hashes, error) {
	r := readerOf(frame)
	h := Hashes{Tick: r.count(), Seat: int(r.number(MaxMatchSeats))}
	for bytes := r.take(4 * int(r.number(MaxHashesInFrame))); len(bytes) > 0; bytes = bytes[4:] {
		h.Hashes = append(h.Hashes, binary.LittleEndian.Uint32(bytes))
	}
	return h, r.finish("a list of hashes")
}

// Desync says that two seats have given different hashes for a tick.
type Desync struct {
	Tick  int    `json:"tick"`
	Seats [2]int `json:"seats"`
}
