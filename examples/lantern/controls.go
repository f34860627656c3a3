package main

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// intent is what a keeper means to do in one step. Its vectors are up to 1 long.
type intent struct {
	walk  pack.Vec
	aim   pack.Vec // zero to aim along the walk
	flare bool
}

// controller is a player or the autopilot.
type controller func(g *game, k *keeper) intent

// readControls reads a keeper's side of the keyboard, and the gamepad of the same number.
func readControls(g *game, k *keeper) intent {
	keys, pad := input.From(g.Host).Device, input.From(g.Host).Pad(k.seat+1)
	walk, flare := direction(keys, "a", "d", "w", "s"), input.Space
	if k.seat == 1 {
		walk, flare = direction(keys, input.Left, input.Right, input.Up, input.Down), input.Enter
	}
	walk = walk.Add(direction(pad, input.StickLeft, input.StickRight, input.StickUp, input.StickDown))
	walk = walk.Add(direction(pad, input.PadLeft, input.PadRight, input.PadUp, input.PadDown))
	if walk.Len() > 1 {
		walk = walk.Unit()
	}
	return intent{
		walk:  walk,
		aim:   direction(pad, input.AimLeft, input.AimRight, input.AimUp, input.AimDown),
		flare: keys.Pressed(flare) || pad.Pressed(input.PadA),
	}
}

func direction(from input.Device, left, right, up, down input.Button) pack.Vec {
	return pack.V(from.Axis(left, right), from.Axis(up, down))
}
