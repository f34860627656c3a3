package net

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Bag is the bag "Net", and the component behind it. What Go writes to its fields is noticed by the end of the frame.
type Bag struct {
	URL       string     `script:"write" doc:"The server to be connected to. Empty disconnects."`
	Outbox    []string   `script:"write" doc:"Text to send. The package sends and clears it at the end of the frame."`
	Inbox     []string   `script:"write" doc:"Text received, oldest first. Clearing it is yours."`
	State     State      `doc:"How the connection stands."`
	Error     string     `doc:"Why the connection failed or was closed. Otherwise empty."`
	Dropped   int        `doc:"How many arrivals were lost: to a full inbox or list of responses, or for being binary."`
	Unsent    int        `doc:"How many messages were not sent: for want of a connection, or of room in its queue."`
	Requests  []Request  `script:"write" doc:"HTTP requests to make. The package starts and clears them at the end of the frame."`
	Responses []Response `script:"write" doc:"What became of the requests. Clearing it is yours."`
	Own       bool       `script:"write" doc:"Gives the entity a connection of its own, instead of the shared one."`
}

// AddTo makes the bag a [pack.Part].
func (b Bag) AddTo(h *pack.Host, e ecs.Entity) {
	b.Outbox, b.Inbox = slices.Clone(b.Outbox), slices.Clone(b.Inbox)
	b.Requests, b.Responses = slices.Clone(b.Requests), slices.Clone(b.Responses)
	ecs.Set(h.World(), e, b)
}

// check refuses a script's write that could never be carried out.
func (b *Bag) check(field string, l *Limits) error {
	switch field {
	case "outbox":
		if i := slices.IndexFunc(b.Outbox, func(text string) bool { return !utf8.ValidString(text) }); i >= 0 {
			return fmt.Errorf("message %d of %d: %w", i+1, len(b.Outbox), errNotText)
		}
	case "requests":
		return l.checkRequests(len(b.Requests))
	}
	return nil
}

func (l *Limits) checkRequests(count int) error {
	if count > l.QueueMessages {
		return fmt.Errorf("%w: a frame can queue at most %d requests", ErrQueueFull, l.QueueMessages)
	}
	return nil
}

// receive adds to the inbox as many as fit.
func (b *Bag) receive(texts []string, l *Limits) {
	if len(texts) == 0 {
		return
	}
	bytes := totalSize(b.Inbox)
	for _, text := range texts {
		if l.fits(len(b.Inbox), bytes, len(text)) {
			b.Inbox, bytes = append(b.Inbox, text), bytes+len(text)
		} else {
			b.Dropped++
		}
	}
}

func totalSize(texts []string) (bytes int) {
	for _, text := range texts {
		bytes += len(text)
	}
	return bytes
}

// answer adds a response. If the list is full the oldest goes, which nobody is still waiting for.
func (b *Bag) answer(r Response, l *Limits) {
	r.Headers = maps.Clone(r.Headers)
	b.Responses = append(b.Responses, r)
	bytes := 0
	for i := range b.Responses {
		bytes += len(b.Responses[i].Body)
	}
	for len(b.Responses) > l.QueueMessages || (bytes-1)/l.Requests >= l.BodyBytes {
		bytes -= len(b.Responses[0].Body)
		b.Responses = slices.Delete(b.Responses, 0, 1)
		b.Dropped++
	}
}
