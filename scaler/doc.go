// Package scaler is the pseudo-3D road of the arcade racers: straight in the world and bent as it is projected,
// with hills that hide what is behind them, forks, tunnels, scenery, traffic and a clock.
//
//   - Put a [Drive] (cd_drive) on an entity at the centre of the view, and give it a table of [Stage] rows.
//   - Drive it with the commands under Scaler, or through [System]. [Autopilot] (cd_autopilot) drives it for you.
//   - Read the cd_drive bag, which is a [Status], and its events; in Go, [Happened] carries them too.
//   - Test a table with [Check], set its clocks by [Par], and change the constants with [WithTuning].
//
// The package draws the sky, the ground, scenery, tunnels and traffic. The game draws its HUD, a backdrop at a Z
// between the sky's and the ground's, and the player's car: at the bottom centre, 0.27 of the screen wide.
//
// # Stages
//
//	{ "id": "bay", "name": "The Bay", "seconds": 60, "traffic": 4,
//	  "recipe": "s:200 c:3:150 h:30:200 ch:-4:-30:200 t:120 tc:2:80 s:100",
//	  "scenery": [ { "art": "palm", "every": 8, "offset": 1.5, "width": 0.9, "solid": true } ],
//	  "left": "dunes", "right": "pines" }
//
// A recipe's pieces are each N segments long, and top speed covers 60 segments a second:
//
//	s:N                  a straight
//	c:CURVE:N            a bend: 2 is easy, 4 medium and 6 hard, and positive is to the right
//	h:HEIGHT:N           a hill, up or down by HEIGHT segment lengths along half a cosine
//	ch:CURVE:HEIGHT:N    both
//	t:N, tc:CURVE:N      a tunnel, straight or bent
//
// Only id, seconds and recipe are required. The other fields are:
//
//	name, theme              passed on in the bag
//	traffic                  how many other cars are about at once, up to 64
//	left, right              on a route, the ids of the stages that follow
//	fork_slices              the fork's length, from 120 to 2,000 segments (300)
//	gate, goal_gate          arts over the road, at the start and at a finish line
//	fork_sign                a solid art between the branches
//	scenery                  rules; left out, the drive's props are scattered along the road
//	sky                      a flat sky; with no sky colour at all, none is drawn
//	sky_top, _mid, _low      or a gradient
//	haze, haze_amount        what the distance fades to (sky_low), and how much, from 0 to 1
//	light                    tints scenery and traffic
//	grass, road, rumble      each has an _alt for every other stripe (a shade of itself)
//	lane, verge              the markings, and a band beside the road
//	water, shore             a sea that starts shore half-widths out; negative is left
//	tunnel_wall, tunnel_roof, tunnel_lamp, tunnel_rock
//	srgb                     decodes colours from sRGB, so that gradients, haze and fades mix in linear light
//
// A scenery rule plants one art, outside tunnels. Distances across the road are in its half-widths:
//
//	art
//	every                    segments from one to the next (20)
//	from, to                 the first segment, and the one to stop before
//	side                     left, right or both (both)
//	offset, spread           from the road's centre to the art's (1.6), and up to this much more at random
//	width                    (0.6)
//	solid, girth             whether a car off the road can hit it, and the share of its width that counts (0.6)
//	mirror                   flips the art on the right of the road
//	curves                   only on the outside of bends of 2 or more, and mirrored: draw the art pointing right
//
// An art is a frame of the drive's sheet. With no sheet it is a plain shape, and must be one of the drive's props
// if it lists any. A table holds up to 256 stages, 200,000 segments and 500,000 props, and a stage up to 32
// scenery rules. A drive lists up to 1,000 props and 1,000 cars. A curve is within ±100, and a height within ±10,000.
// A table that gives no version is version 1, which is this format.
//
// # Driving
//
// The car moves in fixed steps, so a drive is the same at any frame rate. At a speed s from 0 to 1, steering u on a
// curve c moves it 2·s·(u − 0.3·c·s) half-widths a second, so a corner's top speed is 1/(0.3·|c|). Off the road it
// is dragged down to a quarter of top speed. Meeting a solid prop, a tunnel's rock face or another car slows it.
// With crashes on they wreck it instead, a car only if it is caught 0.35 or more faster than it is going.
//
// # Routes
//
// With route on, a stage that has a left and a right ends in a fork: the road widens to two, splits, and bends
// apart, and the side of the gap that the car is on at the end picks the next stage. That stage's seconds are added
// to the time left. The bend dies away over its first 120 segments, so open it with a straight that long.
// A stage with one branch leads straight on, which may be back to an earlier stage; one with none is a goal.
// The view reaches one fork ahead, so a stage that ends in one should be longer than the view.
//
// # The refusal
//
// A drive does not load if a stage has an unknown piece, art or branch, a crest that cuts the camera's line of sight
// to any of the next 20 segments, or a clock below par. Par is the time at each corner's top speed, with acceleration
// and braking counted. A route is checked for every side that each stage is entered from and left by, with the least
// time that par can leave over from the stages before. Gears, or drifting across the road, can beat par a little.
//
// # Snapshots
//
// An engine's snapshots hold each drive's car, traffic, clock, dice, bag and events, and never its stages or the road
// that is built from them. A rewind restores a [Status] in place, so a pointer to it stays good.
//
// A save of the whole engine holds the same, and any Stages that were given in Go. Loading reads a table again, and makes
// a new Status. The save is refused if the car's stage has gone from the table, or now ends well short of the car.
package scaler
