package online

import (
	"encoding/binary"
	"time"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// clockChannel is the channel of a recording that says when a frame took less real time than it counted for.
	clockChannel = "online.clock"
	// maxCredit is how much real time can be saved up, for frames that come unevenly.
	maxCredit = 250 * time.Millisecond
)

// networkClock keeps a game that runs faster than real time, as in a test or under -frames, from timing a real server out, or
// flooding it.
type networkClock struct {
	host     *pack.Host
	credit   time.Duration
	lastRead time.Time
}

// limit returns a frame's seconds, or as many of them as have really passed.
func (c *networkClock) limit(dt float64) float64 {
	items := c.host.Outside(clockChannel, func() [][]byte {
		now := time.Now()
		c.credit = min(c.credit+min(now.Sub(c.lastRead), maxCredit), maxCredit)
		c.lastRead = now
		wanted := time.Duration(dt * float64(time.Second))
		granted := min(wanted, c.credit)
		c.credit -= granted
		if granted == wanted {
			return nil
		}
		return [][]byte{binary.AppendUvarint(nil, uint64(granted))}
	})
	if len(items) == 0 {
		return dt
	}
	granted, _ := binary.Uvarint(items[0])
	return min(float64(granted)/float64(time.Second), dt)
}
