package server

import (
	"golang.org/x/time/rate"

	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// otherFramesPerSecond is the allowance for all but messages: an input in every step, pings and hashes.
	otherFramesPerSecond = wire.TicksPerSecond + 20
	// connectionCost is how many of those a new connection counts as.
	connectionCost = 8
	// burstSeconds is how much of its allowance a client may use at once, as it seems to when a stalled line recovers.
	burstSeconds = 10
)

// allowance is how much a seat's client may send. It belongs to the seat, so a new connection does not renew it.
// Any goroutine may use it.
type allowance struct {
	messages, others *rate.Limiter
}

func newAllowance(limits *Limits) allowance {
	perSecond := limits.MessagesPerSecond
	return allowance{
		messages: rate.NewLimiter(rate.Limit(perSecond), burstSeconds*perSecond+2*wire.Cost(limits.MessageBytes)),
		others:   rate.NewLimiter(otherFramesPerSecond, burstSeconds*otherFramesPerSecond),
	}
}
