package net

import pack "github.com/jengine-go/jengine/package"

// These are the types that both sides of a room use: net/server, and its client net/online.

// RoomInfo describes a room of net/server, to its rules and to its clients.
type RoomInfo struct {
	Code       string         `json:"code" doc:"Names the room. Anyone who has it can join."`
	Kind       string         `json:"kind" doc:"Its name among the server's kinds of room."`
	Match      map[string]any `json:"match" doc:"What it was made for, which may be empty. Those who ask for the same may join it."`
	Seats      int            `json:"seats" doc:"How many can play."`
	Players    int            `json:"players" doc:"How many seats are taken or held."`
	Spectators int            `json:"spectators" doc:"How many are watching."`
	Private    bool           `json:"private" doc:"It is not listed, and is joined only by its code."`
	Locked     bool           `json:"locked" doc:"It takes no more players."`
}

// Input is what one player of a room does in one fixed step. The room and a client's prediction are given the same, so one function
// can move a player on both. Its maps are shared: do not change them.
type Input struct {
	Held    map[string]float64 `doc:"How far each of the room's actions is pushed, from 0 to 1."`
	Pressed map[string]bool    `doc:"Whether each has gone down in this step."`
	Aim     pack.Vec           `doc:"What the client last gave to Online.set_aim."`
	Again   bool               `doc:"A prediction is running this step again: play no sound and spawn nothing."`
}

// Axis returns how far one action is pushed, less how far another is: from -1 to 1.
func (in Input) Axis(negative, positive string) float64 { return in.Held[positive] - in.Held[negative] }
