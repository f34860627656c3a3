//go:build !js

package net

import (
	"context"
	"fmt"
	"time"

	"github.com/coder/websocket"
)

// ticksPerTimeout is how many pings are sent, and how many times the watchdog looks, in one PeerTimeout.
const ticksPerTimeout = 4

func (s *socket) newWatchdogTicker() *time.Ticker {
	return time.NewTicker(max(s.config.PeerTimeout/ticksPerTimeout, time.Millisecond))
}

// pingLoop gives a quiet server something to answer, until ctx ends. It is the watchdog that notices a missing answer.
func (s *socket) pingLoop(ctx context.Context, ws *websocket.Conn) {
	ticker := s.newWatchdogTicker()
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = ws.Ping(ctx)
		}
	}
}

// watchdog returns when the server has stopped answering or reading, or ctx ends. It counts ticks rather than
// reading the clock, so a program that was suspended does not blame the server.
func (s *socket) watchdog(ctx context.Context) error {
	ticker := s.newWatchdogTicker()
	defer ticker.Stop()
	var lastReads, lastWritten uint64
	var silentTicks, stalledTicks int
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		// While the reader waits for the game, it cannot hear the server, which may be waiting for us in turn.
		// Neither silence nor a stuck write is then the server's doing.
		readerBlocked := s.readerBlocked.Load()

		stalledTicks++
		written, left := s.backlog.progress()
		writing := s.writing.Load() || left > 0
		if written != lastWritten || readerBlocked || !writing {
			lastWritten = written
			stalledTicks = 0
		}

		// A ping waits behind what is being written, so until that is done the server is judged by its reading alone.
		silentTicks++
		reads := s.reads.Load()
		if reads != lastReads || readerBlocked || writing {
			lastReads = reads
			silentTicks = 0
		}

		if stalledTicks >= ticksPerTimeout {
			return s.config.errStalled()
		}
		if silentTicks >= ticksPerTimeout {
			return fmt.Errorf("%w: the server has answered no ping for %v", ErrTimeout, s.config.PeerTimeout)
		}
	}
}
