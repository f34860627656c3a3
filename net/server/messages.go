package server

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/net/internal/inbox"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// received carries each message from a player.
var received = pack.NewHook[*message]("server.On")

type message struct {
	seat     int
	name     string
	data     any
	wasHeard bool
}

// On calls fn for each message of a name from a player, as a tick begins, until h's owner ends. The data is decoded strictly: a
// client that sends an unknown field, or a value of the wrong type or range, loses its seat. A field that is left out is zero.
func On[T any](h *pack.Host, name string, fn func(seat int, data T)) *pack.Listener {
	return listen(h, name, func(m *message) error {
		data, err := inbox.Decode[T](m.data)
		if err == nil {
			fn(m.seat, data)
		}
		return err
	})
}

// listen calls handle for each message of a name. Its error is the client's fault.
func listen(h *pack.Host, name string, handle func(*message) error) *pack.Listener {
	return received.On(h, func(m *message) {
		s := From(h)
		if m.name != name || s.seat(m.seat).isKicked {
			return
		}
		m.wasHeard = true
		if err := handle(m); err != nil {
			s.refuseMessage(m.seat, name, err)
		}
	})
}

// refuseMessage takes the seat of a client whose data cannot be read, or does not fit.
func (s *System) refuseMessage(seat int, name string, err error) {
	s.host.Logger().Warn(fmt.Sprintf("seat %d is given up, for its message %q: %v", seat, name, err))
	s.kick(seat, wire.Byef(wire.Malformed, "the message %q is not as the room wants it: %v", name, err))
}

// deliver emits a message. While it does, [System.AsSeenBy] looks at the moment that the client saw as it sent it.
func (s *System) deliver(number int, frame []byte) error {
	sent, err := wire.DecodeMessage(frame)
	if err != nil {
		return err
	}
	data, err := wire.ParseData(sent.Data)
	if err != nil {
		s.refuseMessage(number, sent.Name, err)
		return nil
	}
	m := &message{seat: number, name: sent.Name, data: data}
	steering := &s.seat(number).steering
	inputsLag := steering.lag
	steering.noteSeen(sent.Seen, s.state.tick)
	received.Emit(s.host, m)
	steering.lag = inputsLag // the message may be far older than the input, if it has waited for a connection
	if !m.wasHeard {
		s.unheard.Warn(s.host.Logger(), fmt.Sprint("seat ", number), m.name)
	}
	return nil
}

// checkShape returns an error unless data is like an example: of its type, with exactly its fields, and with items that are
// like its first. An empty list or map stands for any.
func checkShape(data, example any) error {
	switch example := example.(type) {
	case float64:
		return script.Decode(data, new(float64))
	case bool:
		return script.Decode(data, new(bool))
	case string:
		return script.Decode(data, new(string))
	case []any:
		return checkItems(data, example)
	case map[string]any:
		return checkFields(data, example)
	}
	return nil
}

func checkItems(data any, example []any) error {
	if _, isMap := data.(map[string]any); isMap && len(example) == 0 { // Lua has one empty table for both
		return nil
	}
	items, err := codec.AsList(data)
	if err != nil || len(example) == 0 {
		return err
	}
	for i, item := range items {
		if err := checkShape(item, example[0]); err != nil {
			return plaindata.At(strconv.Itoa(i), err)
		}
	}
	return nil
}

func checkFields(data any, example map[string]any) error {
	if len(example) == 0 {
		return checkItems(data, nil)
	}
	fields, err := codec.AsMap(data)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if _, isKnown := example[key]; !isKnown {
			return fmt.Errorf("unknown field %.64q", key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(example)) {
		if err := checkShape(fields[key], example[key]); err != nil {
			return plaindata.At(key, err)
		}
	}
	return nil
}
