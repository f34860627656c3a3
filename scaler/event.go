package scaler

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Happened is emitted for each event of each drive, in the fixed step or the call that raised it.
// Its OnEntity hears one drive's. A listener may call the [System], and add or remove drives.
var Happened = pack.NewHook[Event]("scaler.Happened")

// EventKind says what happened.
type EventKind string

// The kinds of event. Driving on into a stage raises EventFork if there was one, EventCheckpoint and EventExtended.
const (
	EventStarted    EventKind = "started"
	EventPassed     EventKind = "passed"  // a car, which was on Side
	EventBumped     EventKind = "bumped"  // into With, and drove on
	EventCrashed    EventKind = "crashed" // into With
	EventRecovered  EventKind = "recovered"
	EventFork       EventKind = "fork" // took the branch on Side
	EventCheckpoint EventKind = "checkpoint"
	EventExtended   EventKind = "extended" // by Seconds
	EventFinished   EventKind = "finished" // with Seconds left
	EventTimeUp     EventKind = "timeup"
)

// Enum lists the kinds, for typings and editors.
func (EventKind) Enum() []string {
	return []string{"started", "passed", "bumped", "crashed", "recovered", "fork", "checkpoint", "extended", "finished", "timeup"}
}

// Obstacle is something that the car can hit.
type Obstacle string

// The obstacles.
const (
	ObstacleCar    Obstacle = "car"
	ObstacleProp   Obstacle = "prop"
	ObstacleTunnel Obstacle = "tunnel" // the rock face round its mouth
)

// Enum lists the obstacles, for typings and editors.
func (Obstacle) Enum() []string { return []string{"car", "prop", "tunnel"} }

// Event is something that happened in a drive.
type Event struct {
	Kind    EventKind
	Entity  ecs.Entity `json:"-"`
	Stage   string     `doc:"The id of the stage that the car is now in."`
	Side    Side       `json:",omitempty" doc:"The branch taken, or the side that a passed car was on."`
	Seconds float64    `doc:"Added by an extension, or left at the finish."`
	With    Obstacle   `json:",omitempty" doc:"What was hit."`
}
