package main

import "math"

// The colours of materials.
const (
	rubber  = 0x26242e
	trim    = 0x1c1a24
	glass   = 0x24406e
	chrome  = 0xd8dce8
	leather = 0xc99a62
)

// chassis is the floor, wheels, exhausts and number plate that every vehicle has. Its tail is at z = -2.
// Like every part in this file, it takes a point that has been mirrored into the right half.
func chassis(p vec3) surface {
	floor := boxDistance(p, vec3{0, 0.3, 0}, vec3{0.72, 0.12, 1.95}, 0.03)
	exhaust := max(math.Hypot(p.x-0.2, p.y-0.19)-0.05, math.Abs(p.z+0.3)-1.55)
	axle := max(math.Hypot(math.Abs(p.z)-1.35, p.y-0.22)-0.08, p.x-0.7)
	s := surface{distance: floor, color: 0x3c3a4a, gloss: 0.2}
	s = s.union(exhaust, chrome, 0.5)
	s = s.union(axle, 0x6a7390, 0.5)

	fromHub := math.Hypot(p.y-0.33, math.Abs(p.z)-1.35)
	wheel := math.Hypot(max(fromHub-0.27, 0), max(math.Abs(p.x-0.79)-0.13, 0)) - 0.06
	switch {
	case fromHub < 0.2: // the hubcap
		s = s.union(wheel, chrome, 0.6)
	case inOddBand(p.x, 0.045): // the tread
		s = s.union(wheel, 0x3a3844, 0.1)
	default:
		s = s.union(wheel, rubber, 0.1)
	}

	fromTailpipe := math.Hypot(math.Abs(p.x-0.46)-0.06, p.y-0.25) // from the middle of the nearer of a pair
	tailpipes := max(math.Abs(fromTailpipe-0.042)-0.012, math.Abs(p.z+1.9)-0.16)
	s = s.union(tailpipes, chrome, 1)

	plate := boxDistance(p, vec3{0, 0.42, -2}, vec3{0.2, 0.062, 0.035}, 0.01)
	inLettering := math.Abs(p.y-0.42) < 0.03 && p.x < 0.16
	if inLettering && !inOddBand(p.x+0.02, 0.035) {
		return s.union(plate, 0x25306a, 0)
	}
	return s.union(plate, 0xfff6d8, 0)
}

// bodyDistance is the distance to a car's body, up to the height top, with arches cut for the wheels.
func bodyDistance(p vec3, top, radius float64) float64 {
	top -= 0.06 * max(p.z, 0) * p.z // the bonnet slopes down
	halfWidth := 0.97 - 0.7*(p.y-0.52)*(p.y-0.52) - 0.012*p.z*p.z
	body := boxDistance(p, vec3{0, (top + 0.3) / 2, 0}, vec3{halfWidth, (top - 0.3) / 2, 2}, radius)
	intoArch := min(0.39-math.Hypot(p.y-0.33, math.Abs(p.z)-1.35), p.x-0.6)
	return max(body, intoArch)
}

// addTailLamps adds the rear lamps at the height y. Braking makes them brighter.
func addTailLamps(s surface, p vec3, y float64, braking bool) surface {
	red, core := uint32(0xa80f1c), uint32(0xe8382c)
	if braking {
		red, core = 0xff3a24, 0xffe0a8
	}
	if math.Abs(p.y-y) < 0.022 {
		red = core
	}
	s = s.union(boxDistance(p, vec3{0.56, y, -1.99}, vec3{0.15, 0.052, 0.045}, 0.02), red, unlit)          // the brake lamp
	return s.union(boxDistance(p, vec3{0.775, y, -1.97}, vec3{0.05, 0.052, 0.055}, 0.02), 0xffa21f, unlit) // the indicator
}

// addCabin adds a roof and its windows, between two heights and from back to front. Rake is how far the front and
// rear windows lean in for each metre that they rise.
func addCabin(s surface, p vec3, sill, roof, back, front, rake float64, color uint32) surface {
	aboveSill := p.y - sill
	middle := (back + front) / 2
	halfSize := vec3{0.8 - 0.34*aboveSill, roof - sill, (front-back)/2 - rake*aboveSill}
	cabin := 0.7 * boxDistance(p, vec3{0, sill, middle}, halfSize, 0.12)

	atWindowHeight := aboveSill > 0.06 && p.y < roof-0.07
	clearOfCorners := p.x < halfSize.x-0.11 || math.Abs(p.z-middle) < halfSize.z-0.2
	if !atWindowHeight || !clearOfCorners {
		return s.union(cabin, color, 1)
	}
	inReflection := math.Abs(math.Mod(aboveSill*2+p.x+4, 0.9)-0.4) < 0.07
	if inReflection {
		return s.union(cabin, 0x4a78b0, 0.5)
	}
	return s.union(cabin, glass, 0.5)
}

// sportsBody is the low body that the players' cars share.
func sportsBody(p vec3, color uint32, braking bool) surface {
	body := bodyDistance(p, 0.8+0.035*math.Exp(-30*(p.x-0.72)*(p.x-0.72)), 0.1)
	s := chassis(p)
	overEngine := p.z > -1.75 && p.z < -1.05 && p.x > 0.04 && p.x < 0.48 && p.y > 0.7
	if overEngine && inOddBand(p.z, 0.1) { // vents
		s = s.union(body, trim, 0.2)
	}
	s = s.union(body, color, 1)
	s = s.union(boxDistance(p, vec3{0, 0.43, -1.9}, vec3{0.92, 0.07, 0.125}, 0.05), color, 1) // the bumper
	grille := uint32(trim)
	if inOddBand(p.y, 0.028) {
		grille = 0x4a4654
	}
	s = s.union(boxDistance(p, vec3{0, 0.645, -1.96}, vec3{0.86, 0.082, 0.055}, 0.02), grille, 0)
	s = s.union(boxDistance(p, vec3{0, 0.645, -2}, vec3{0.045, 0.04, 0.025}, 0.02), 0xffd23f, 0.6) // the badge
	s = s.union(boxDistance(p, vec3{1, 0.88, 0.45}, vec3{0.1, 0.055, 0.04}, 0.04), color, 1)       // the wing mirror
	return addTailLamps(s, p, 0.645, braking)
}

// roadster is an open sports car with a driver and a passenger.
func roadster(color uint32) model {
	return func(point vec3, braking bool) surface {
		p := point.mirrored()
		s := sportsBody(p, color, braking)
		cockpit := boxDistance(p, vec3{0, 0.9, -0.1}, vec3{0.7, 0.4, 0.66}, 0.1)
		if -cockpit > s.distance { // cut it out of the body
			s = surface{distance: -cockpit, color: trim}
		}
		s = s.union(boxDistance(p, vec3{0.36, 0.72, -0.62}, vec3{0.24, 0.2, 0.07}, 0.07), leather, 0.2) // the seat

		leaned := vec3{p.x + 0.25*(p.y-0.8), p.y, p.z + 0.8*(p.y-0.8)} // the windscreen narrows and leans back
		windscreen := 0.7 * boxDistance(leaned, vec3{0, 0.92, 0.75}, vec3{0.8, 0.22, 0.025}, 0.02)
		if leaned.x < 0.75 && p.y < 1.1 { // the glass, with slanting reflections
			band := int(math.Abs(math.Mod(point.x+p.y+9, 0.7)) / 0.52)
			s = s.union(windscreen, ramp{0x6fa8d0, 0x9fd0ea}[band], unlit)
		}
		s = s.union(windscreen, trim, 0.5) // its frame

		if point.x > 0 {
			return addPerson(s, p, 0xffffff, 0xf2a03a, 0.05)
		}
		return addPerson(s, p, 0x2f7bf0, 0x4a2a16, 0)
	}
}

// addPerson adds someone in the roadster's seat. extraHair, in metres, makes their hair longer and fuller.
func addPerson(s surface, p vec3, shirtColor, hairColor uint32, extraHair float64) surface {
	s = s.union(boxDistance(p, vec3{0.36, 0.8, -0.42}, vec3{0.25, 0.17, 0.11}, 0.1), shirtColor, 0)
	s = s.union(boxDistance(p, vec3{0.36, 1.02, -0.38}, vec3{0.095, 0.11, 0.1}, 0.09), 0xe8a878, 0) // the head
	hairCentre := vec3{0.36, 1.11 - extraHair, -0.43 - extraHair}
	hairHalfSize := vec3{0.115 + extraHair/3, 0.105 + extraHair, 0.12 + extraHair}
	strands := 0.004 * math.Sin(p.x*90)
	return s.union(boxDistance(p, hairCentre, hairHalfSize, 0.1)+strands, hairColor, 0.25)
}

// coupe is a closed sports car with racing stripes and a spoiler.
func coupe(color uint32) model {
	return func(point vec3, braking bool) surface {
		p := point.mirrored()
		paint := color
		if p.x > 0.04 && p.x < 0.17 { // a racing stripe
			paint = 0x1740a8
		}
		s := addCabin(sportsBody(p, paint, braking), p, 0.78, 1.22, -1.1, 1, 1.05, paint)
		s = s.union(boxDistance(p, vec3{0.6, 0.87, -1.82}, vec3{0.025, 0.09, 0.09}, 0.01), trim, 0)    // the spoiler's strut
		return s.union(boxDistance(p, vec3{0, 0.965, -1.86}, vec3{0.88, 0.025, 0.15}, 0.02), paint, 1) // the spoiler
	}
}

// familyCar is a plain car for the traffic. Radius rounds its body; addCabin explains the other numbers.
func familyCar(color uint32, roof, cabinBack, rake, radius float64) model {
	return func(point vec3, _ bool) surface {
		p := point.mirrored()
		s := chassis(p)
		s = s.union(bodyDistance(p, 0.92, radius), color, 1)
		s = s.union(boxDistance(p, vec3{0, 0.42, -1.9}, vec3{0.93, 0.06, 0.12}, 0.05), chrome, 0.8) // the bumper
		s = addCabin(s, p, 0.9, roof, cabinBack, 1, rake, color)
		return addTailLamps(s, p, 0.7, false)
	}
}

func saloon(color uint32) model { return familyCar(color, 1.4, -1.4, 0.7, 0.08) }

func hatchback(color uint32) model { return familyCar(color, 1.52, -1.92, 0.45, 0.16) }

// truck is a white box van with stripes of a colour.
func truck(color uint32) model {
	return func(point vec3, _ bool) surface {
		p := point.mirrored()
		paint := uint32(0xeceef4)
		switch {
		case p.x < 0.015 || math.Abs(p.x-0.86) < 0.015: // the gaps round the doors
			paint = 0x6a7390
		case math.Abs(p.y-1.35+0.12*point.x) < 0.2 || math.Abs(p.y-1.66+0.12*point.x) < 0.04: // two slanting stripes
			paint = color
		}
		s := chassis(p)
		s = s.union(boxDistance(p, vec3{0, 1.42, -0.3}, vec3{0.95, 0.76, 1.7}, 0.04), paint, 0.3)     // the cargo box
		s = s.union(boxDistance(p, vec3{0, 0.52, -1.9}, vec3{0.92, 0.14, 0.1}, 0.02), trim, 0)        // the bumper
		s = s.union(boxDistance(p, vec3{0.2, 1.42, -2.02}, vec3{0.016, 0.7, 0.02}, 0.015), chrome, 1) // the door's bar
		return addTailLamps(s, p, 0.55, false)
	}
}
