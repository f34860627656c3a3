//go:build e2e && linux

package colyseustest

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/net/internal/wire"
)

// A client's second has eight beats. It sends an input on four, a numbered message on two, and a ping on one.
const (
	beatsPerSecond = 8
	beatLength     = time.Second / beatsPerSecond
)

// diagonals are the keys that a client holds in turn, so its entity always moves on both axes.
var diagonals = [...]byte{0b1010, 0b1001, 0b0101, 0b0110}

// crowd is the load clients of one server.
type crowd struct {
	ctx  context.Context
	fail context.CancelCauseFunc // ends ctx, with the first thing that went wrong
	rest chan struct{}           // is closed to make the clients stop sending

	began   time.Time
	clients []*loadClient
	running sync.WaitGroup
}

type loadClient struct {
	protocol protocol
	conn     *websocket.Conn // nil if it could not join
	room     string

	sent, answered, patches, patchBytes atomic.Int64
}

func newCrowd(b *testing.B) *crowd {
	c := &crowd{rest: make(chan struct{}), began: time.Now()}
	c.ctx, c.fail = context.WithCancelCause(b.Context())
	b.Cleanup(func() {
		for _, client := range c.clients {
			if client.conn != nil {
				_ = client.conn.CloseNow() // the server may have gone first
			}
		}
		c.running.Wait()
	})
	return c
}

// fillRoom has a room's worth of clients join at once, and start to play.
func (c *crowd) fillRoom(address string, newProtocol func() protocol) error {
	var joining sync.WaitGroup
	for range seats {
		client := &loadClient{protocol: newProtocol()}
		c.clients = append(c.clients, client)
		// Players do not act in step. A stride that shares no factor with their number spreads them evenly over a second.
		const stride = 617
		firstBeat := c.began.Add(-time.Second * time.Duration(len(c.clients)*stride%clients) / clients)
		joining.Go(func() { c.join(client, address, firstBeat) })
	}
	joining.Wait()
	return context.Cause(c.ctx)
}

func (c *crowd) join(client *loadClient, address string, firstBeat time.Time) {
	var err error
	client.conn, client.room, err = client.protocol.join(c.ctx, address)
	if err != nil {
		c.fail(err)
		return
	}
	c.running.Go(func() { c.fail(client.listen()) })
	c.running.Go(func() {
		if err := client.play(c.ctx, firstBeat, c.rest); err != nil {
			c.fail(err)
		}
	})
}

func (c *crowd) countRooms() int {
	rooms := map[string]bool{}
	for _, client := range c.clients {
		rooms[client.room] = true
	}
	return len(rooms)
}

// wait lets the crowd play, and returns early with what has gone wrong.
func (c *crowd) wait(duration time.Duration) error {
	select {
	case <-time.After(duration):
	case <-c.ctx.Done():
	}
	return context.Cause(c.ctx)
}

// totals is what a crowd has sent and received so far.
type totals struct{ sent, answered, patches, patchBytes int64 }

func (c *crowd) totals() (sum totals) {
	for _, client := range c.clients {
		sum.answered += client.answered.Load()
		sum.sent += client.sent.Load()
		sum.patches += client.patches.Load()
		sum.patchBytes += client.patchBytes.Load()
	}
	return sum
}

// patchCounts returns how many patches each client has had.
func (c *crowd) patchCounts() []int64 {
	counts := make([]int64, len(c.clients))
	for i, client := range c.clients {
		counts[i] = client.patches.Load()
	}
	return counts
}

// listen reads until the connection ends, or an answer is not the next one.
func (c *loadClient) listen() error {
	for {
		_, frame, err := c.conn.Read(context.Background())
		if err != nil {
			return err
		}
		isPatch, answers, err := c.protocol.read(frame)
		if err != nil {
			return err
		}
		if isPatch {
			c.patches.Add(1)
			c.patchBytes.Add(int64(len(frame)))
		}
		for _, number := range answers {
			if want := c.answered.Add(1); int64(number) != want || want > c.sent.Load() {
				return fmt.Errorf("answer %d has the number %d, after %d messages", want, number, c.sent.Load())
			}
		}
	}
}

// play sends a frame on each beat, from the first that is yet to come.
func (c *loadClient) play(ctx context.Context, firstBeat time.Time, rest <-chan struct{}) error {
	for beat := int(time.Since(firstBeat)/beatLength) + 1; ; beat++ {
		select {
		case <-rest:
			return nil
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(firstBeat.Add(time.Duration(beat) * beatLength))):
		}
		frame := c.frameAt(beat)
		if frame == nil {
			continue
		}
		if err := c.conn.Write(context.Background(), websocket.MessageBinary, frame); err != nil {
			return err
		}
	}
}

func (c *loadClient) frameAt(beat int) []byte {
	switch beat % beatsPerSecond {
	case 0, 2, 4, 6:
		return c.protocol.input(beat*wire.TicksPerSecond/beatsPerSecond, diagonals[beat/2%len(diagonals)])
	case 1, 5:
		return c.protocol.count(int(c.sent.Add(1)))
	case 3:
		return c.protocol.ping()
	}
	return nil
}
