//go:build e2e && linux

package colyseustest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
)

// protocol is what a load client says to one kind of server. It reads no entities, so that a thousand of them are cheap.
type protocol interface {
	// join returns once the client has a seat.
	join(ctx context.Context, address string) (conn *websocket.Conn, room string, err error)
	// input returns the frame that holds some keys down from a step on. They are the bits of left, right, up and down.
	input(step int, keys byte) []byte
	// count returns the frame of a numbered message.
	count(number int) []byte
	// ping returns what the client must send once a second, or nil.
	ping() []byte
	// read returns whether a frame is a patch that changes an entity, and the numbers of the answers in it.
	read(frame []byte) (isPatch bool, answers []int, err error)
}

// ourProtocol is that of docs/online-wire.md.
type ourProtocol struct{ tick, received atomic.Int64 }

func (*ourProtocol) join(ctx context.Context, address string) (conn *websocket.Conn, room string, err error) {
	hello, err := wire.Hello{Game: "Field", Kind: "field"}.Encode()
	if err != nil {
		return nil, "", err
	}
	conn, _, err = websocket.Dial(ctx, "ws://"+address, nil) //nolint:bodyclose // the library owns the body
	if err != nil {
		return nil, "", err
	}
	if err := conn.Write(ctx, websocket.MessageBinary, hello); err != nil {
		return nil, "", err
	}
	frame, err := expect(ctx, conn, byte(wire.TagWelcome))
	if err != nil {
		return nil, "", err
	}
	welcome, err := wire.DecodeControl[wire.Welcome](frame)
	return conn, welcome.Room.Code, err
}

func (*ourProtocol) input(step int, keys byte) []byte {
	pushes := make([]wire.Push, 4)
	for i := range pushes {
		pushes[i].Value = float64(keys >> i & 1)
	}
	return wire.Input{Step: step, Controls: wire.NewControls(pushes, pack.Vec{})}.Encode()
}

func (*ourProtocol) count(number int) []byte {
	return wire.Message{Name: "count", Data: []byte(strconv.Itoa(number))}.Encode()
}

func (p *ourProtocol) ping() []byte {
	return wire.Ping{Tick: int(p.tick.Load()), Received: int(p.received.Load())}.Encode()
}

func (p *ourProtocol) read(frame []byte) (isPatch bool, answers []int, err error) {
	if wire.TagOf(frame) == wire.TagPong {
		return false, nil, nil
	}
	patch, err := wire.DecodePatch(frame)
	if err != nil || wire.TagOf(frame) != wire.TagPatch {
		return false, nil, fmt.Errorf("want a patch, got %q", frame)
	}
	for _, m := range patch.Messages {
		number, err := strconv.Atoi(string(m.Data))
		if err != nil {
			return false, nil, err
		}
		answers = append(answers, number)
	}
	p.tick.Store(int64(patch.Tick))
	p.received.Add(int64(len(answers)))
	return len(patch.Delta) > 0, answers, nil
}

// The first bytes of Colyseus's frames.
const (
	colyseusJoin    = 10
	colyseusMessage = 13
	colyseusState   = 14
	colyseusPatch   = 15
)

// colyseusProtocol joins a room by its name, with options as JSON.
type colyseusProtocol struct{ room, options string }

// colyseusSeat is the matchmaker's answer.
type colyseusSeat struct{ ProcessID, RoomID, SessionID string }

func (p colyseusProtocol) join(ctx context.Context, address string) (conn *websocket.Conn, room string, err error) {
	seat, err := p.reserveSeat(ctx, address)
	if err != nil {
		return nil, "", err
	}
	url := fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", address, seat.ProcessID, seat.RoomID, seat.SessionID)
	conn, _, err = websocket.Dial(ctx, url, nil) //nolint:bodyclose // the library owns the body
	if err != nil {
		return nil, "", err
	}
	if _, err := expect(ctx, conn, colyseusJoin); err != nil {
		return nil, "", err
	}
	if err := conn.Write(ctx, websocket.MessageBinary, []byte{colyseusJoin}); err != nil {
		return nil, "", err
	}
	_, err = expect(ctx, conn, colyseusState)
	return conn, seat.RoomID, err
}

func (p colyseusProtocol) reserveSeat(ctx context.Context, address string) (seat colyseusSeat, err error) {
	url := "http://" + address + "/matchmake/joinOrCreate/" + p.room
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(p.options))
	if err != nil {
		return seat, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Close = true // so that no idle connection counts in the server's memory
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return seat, err
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.NewDecoder(response.Body).Decode(&seat); err != nil || seat.SessionID == "" {
		return seat, fmt.Errorf("the matchmaker gave no seat, with the status %s", response.Status)
	}
	return seat, nil
}

// colyseusFrame returns a message whose data is a number below 128, which MessagePack writes as that byte.
func colyseusFrame(name string, number byte) []byte {
	const shortText = 0xa0 // MessagePack's, with the length in its low bits
	frame := append([]byte{colyseusMessage, shortText | byte(len(name))}, name...)
	return append(frame, number)
}

func (colyseusProtocol) input(_ int, keys byte) []byte { return colyseusFrame("input", keys) }

func (colyseusProtocol) count(number int) []byte { return colyseusFrame("count", byte(number)) }

// ping is nil, since Colyseus sends the WebSocket's own pings, and the library answers them.
func (colyseusProtocol) ping() []byte { return nil }

func (colyseusProtocol) read(frame []byte) (isPatch bool, answers []int, err error) {
	if len(frame) > 1 && frame[0] == colyseusPatch {
		return true, nil, nil
	}
	if len(frame) == 0 || string(frame) != string(colyseusFrame("count", frame[len(frame)-1])) {
		return false, nil, fmt.Errorf("want a patch or an answer, got %q", frame)
	}
	return false, []int{int(frame[len(frame)-1])}, nil
}

// expect reads a frame, which must start with a byte.
func expect(ctx context.Context, conn *websocket.Conn, first byte) ([]byte, error) {
	_, frame, err := conn.Read(ctx)
	if err == nil && (len(frame) == 0 || frame[0] != first) {
		return nil, fmt.Errorf("want a frame that starts with %d, got %q", first, frame)
	}
	return frame, err
}
