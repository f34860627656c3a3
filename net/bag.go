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
	b.Outbox = slices.Clone(b.Outbox)
	b.Inbox = slices.Clone(b.Inbox)
	b.Requests = slices.Clone(b.Requests)
	b.Responses = slices.Clone(b.Responses)
	ecs.Set(h.World(), e, b)
}

// checkWrite refuses a script's write to a field if it could never be carried out.
func (b *Bag) checkWrite(field string, limits *Limits) error {
	switch field {
	case "outbox":
		for i, text := range b.Outbox {
			if !utf8.ValidString(text) {
				return fmt.Errorf("message %d of %d: %w", i+1, len(b.Outbox), errNotText)
			}
		}
	case "requests":
		return limits.checkRequestCount(len(b.Requests))
	}
	return nil
}

// checkRequestCount returns an error if a bag may not hold so many requests.
func (l *Limits) checkRequestCount(count int) error {
	if count > l.QueueMessages {
		return fmt.Errorf("%w: a frame can queue at most %d requests", ErrQueueFull, l.QueueMessages)
	}
	return nil
}

// addMessages adds to the inbox the messages that fit, and counts the others as dropped.
func (b *Bag) addMessages(texts []string, limits *Limits) {
	if len(texts) == 0 {
		return
	}
	inboxBytes := totalBytes(b.Inbox)
	for _, text := range texts {
		if !limits.fits(len(b.Inbox), inboxBytes, len(text)) {
			b.Dropped++
			continue
		}
		b.Inbox = append(b.Inbox, text)
		inboxBytes += len(text)
	}
}

func totalBytes(texts []string) int {
	total := 0
	for _, text := range texts {
		total += len(text)
	}
	return total
}

// addResponse adds a response. If the list is full it drops the oldest, which the game is least likely to be waiting for.
func (b *Bag) addResponse(response Response, limits *Limits) {
	response.Headers = maps.Clone(response.Headers) // several bags may get the same response
	b.Responses = append(b.Responses, response)
	bodyBytes := 0
	for i := range b.Responses {
		bodyBytes += len(b.Responses[i].Body)
	}
	for limits.tooManyResponses(len(b.Responses), bodyBytes) {
		bodyBytes -= len(b.Responses[0].Body)
		b.Responses = slices.Delete(b.Responses, 0, 1)
		b.Dropped++
	}
}

// tooManyResponses reports whether count responses, with bodyBytes in all, are more than a bag may hold.
// It has room for the largest body from every request that can be in flight at once.
func (l *Limits) tooManyResponses(count, bodyBytes int) bool {
	tooLarge := (bodyBytes-1)/l.Requests >= l.BodyBytes // bodyBytes > Requests*BodyBytes, but that product could overflow
	return count > l.QueueMessages || tooLarge
}
