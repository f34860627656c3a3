package cluster

import (
	"crypto/sha256"
	"fmt"

	"github.com/jengine-go/jengine/net/internal/wire"
)

// version is that of what nodes say to each other. Raise it when that changes: nodes of two versions then never hear each other.
const version = 1

// everyone stands for a node's ID in a subject that all nodes listen to. No ID has small letters.
const everyone = "all"

// The topics, and the JSON that goes to each.
const (
	reports   = "report"   // a directory.Report
	questions = "question" // a directory.Question
	calls     = "call"     // a call, which gets a reply
)

// subjects is the start of every NATS subject of one cluster. They are jengine.VERSION.GAME.TOPIC.NODE.
type subjects string

// subjectsOf hashes a game's name, since that may have any character.
func subjectsOf(game string) subjects {
	hash := sha256.Sum256(fmt.Appendf(nil, "%d %s", wire.Version, game))
	return subjects(fmt.Sprintf("jengine.%d.%x", version, hash[:12]))
}

func (s subjects) of(topic, node string) string { return string(s) + "." + topic + "." + node }
