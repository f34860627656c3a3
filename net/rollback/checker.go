package rollback

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/jengine-go/jengine/net/internal/handover"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
)

const (
	// reportTime is how many seconds' hashes are sent together. It is a time, so that catching up sends no more frames than playing.
	reportTime = 1.0 / 3
	// keptTicks is for how many confirmed ticks the pieces are kept, to name a desync that the room finds.
	keptTicks = 3 * wire.TicksPerSecond
	// piecesTime is how many seconds a peer waits for another's pieces, before it reports a desync without them.
	piecesTime = 3.0
)

// checker has the room compare this peer's confirmed ticks with the others', and works out what differs if any does.
type checker struct {
	seat     int
	kept     [keptTicks]keptTick // by tick, round and round
	reported int                 // how many ticks' hashes have been sent
	quietFor float64             // seconds since any was

	found     *wire.Desync     // nil until the room says so
	own       []pack.StateHash // of that tick, if they were still kept
	others    map[int]*otherPieces
	waited    float64
	hasShared bool
	isDone    bool
}

type keptTick struct {
	tick   int
	pieces []pack.StateHash
}

type otherPieces struct {
	hashes  []uint32
	isWhole bool
}

func (c *checker) keep(tick int, pieces []pack.StateHash) {
	c.kept[tick%keptTicks] = keptTick{tick: tick, pieces: pieces}
	if c.found != nil && c.found.Tick == tick {
		c.own = pieces
	}
}

func (c *checker) hear(frame []byte) error {
	if wire.TagOf(frame) == wire.TagDesync {
		found, err := wire.DecodeControl[wire.Desync](frame)
		if err == nil && c.found == nil && found.Tick >= 0 {
			c.begin(found)
		}
		return err
	}
	sent, err := wire.DecodeHashes(frame)
	if other := c.others[sent.Seat]; err == nil && other != nil && len(other.hashes) < wire.MaxPieces {
		other.hashes = append(other.hashes, sent.Hashes...)
		other.isWhole = len(sent.Hashes) == 0
	}
	return err
}

func (c *checker) begin(found wire.Desync) {
	c.found = &found
	if kept := c.kept[found.Tick%keptTicks]; kept.tick == found.Tick {
		c.own = kept.pieces
	}
	c.others = map[int]*otherPieces{found.Seats[0]: {}, found.Seats[1]: {}}
	delete(c.others, c.seat)
}

// check sends the hashes that are due, and reports a desync once there is no more to learn of it.
func (p *peer) check(line handover.Line, dt float64) {
	c := &p.checker
	if c.seat != 0 && c.found == nil && line.IsUp {
		c.quietFor += dt
		c.report(line, p.journal.Hashes[c.reported:], p.timeline.IsOver())
	}
	if c.found == nil || c.isDone {
		return
	}
	c.share(line)
	c.waited += dt
	if c.hasAll() || c.waited > piecesTime || p.timeline.IsOver() {
		c.isDone = true
		p.system.desync = p.describeDesync()
	}
}

// report sends some hashes if it is time to, or they fill a frame, or they are the last.
func (c *checker) report(line handover.Line, hashes []uint32, areLast bool) {
	count := min(len(hashes), wire.MaxHashesInFrame)
	if count == 0 || c.quietFor < reportTime && count < wire.MaxHashesInFrame && !areLast {
		return
	}
	line.Send(wire.Hashes{Tick: c.reported, Hashes: hashes[:count]}.Encode(wire.TagHashes))
	c.reported += count
	c.quietFor = 0
}

// share sends the hashes of this peer's pieces, if it is one of the two. With none to send, it only says that it has finished.
func (c *checker) share(line handover.Line) {
	if c.hasShared || c.seat == 0 || !slices.Contains(c.found.Seats[:], c.seat) {
		return
	}
	c.hasShared = true
	if len(c.own) <= wire.MaxPieces {
		for hashes := range slices.Chunk(hashesOf(c.own), wire.MaxHashesInFrame) {
			line.Send(wire.Hashes{Tick: c.found.Tick, Hashes: hashes}.Encode(wire.TagPieces))
		}
	}
	line.Send(wire.Hashes{Tick: c.found.Tick}.Encode(wire.TagPieces))
}

func (c *checker) hasAll() bool {
	for _, other := range c.others {
		if !other.isWhole {
			return false
		}
	}
	return c.own != nil
}

// describeDesync names what differs, as far as that is known, and writes the recording.
func (p *peer) describeDesync() *Desync {
	c, h := &p.checker, p.system.host
	d := &Desync{Tick: c.found.Tick, between: fmt.Sprintf("seats %d and %d", c.found.Seats[0], c.found.Seats[1])}
	for _, seat := range c.found.Seats {
		if other := c.others[seat]; other != nil && other.isWhole && len(other.hashes) > 0 && len(d.Where) == 0 {
			d.name(p.match.host, c.own, other.hashes)
		}
	}
	p.journal.Desync = journalDesync{Tick: d.Tick, Pieces: hashesOf(c.own)}
	var err error
	d.Recording, err = p.journal.encode()
	if err == nil && !h.Replaying() {
		d.File, err = writeRecording(p.system.recordings, fmt.Sprintf("desync-seat%d-*.match", c.seat), d.Recording)
	}
	if err != nil {
		h.Logger().Warn("the desync has no recording on disk: " + err.Error())
	}
	return d
}

// writeRecording makes a new file in a folder, or in the temporary one for "", and returns its path.
func writeRecording(folder, pattern string, recording []byte) (path string, err error) {
	if folder != "" {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return "", err
		}
	}
	file, err := os.CreateTemp(folder, pattern)
	if err != nil {
		return "", err
	}
	_, writeErr := file.Write(recording)
	if err := errors.Join(writeErr, file.Close()); err != nil {
		return "", err
	}
	return file.Name(), nil
}
