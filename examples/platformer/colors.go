package main

import pack "github.com/jengine-go/jengine/package"

// The colours that all courses share. Ink is the near-black of outlines and shadows.
func ink() pack.Color   { return pack.RGB(0x2b1b2e) }
func cream() pack.Color { return pack.RGB(0xfff3dc) }
func gold() pack.Color  { return pack.RGB(0xffd23f) }

// darken mixes a colour with ink, by an amount from 0 to 1.
func darken(c pack.Color, amount float64) pack.Color { return c.Lerp(ink(), amount) }

// lighten mixes a colour with cream, by an amount from 0 to 1.
func lighten(c pack.Color, amount float64) pack.Color { return c.Lerp(cream(), amount) }
