package main

import "math"

const (
	rubber  = 0x26242e
	trim    = 0x1c1a24
	glass   = 0x24406e
	chrome  = 0xd8dce8
	leather = 0xc99a62
)

// chassis is the wheels, bumper, plate and exhausts that every car has. Its tail is at z = -2. p.x is not negative.
func chassis(p vec) surface {
	s := surface{box(p, vec{0, 0.3, 0}, vec{0.72, 0.12, 1.95}, 0.03), 0x3c3a4a, 0.2}
	s = s.or(max(math.Hypot(p.x-0.2, p.y-0.19)-0.05, math.Abs(p.z+0.3)-1.55), chrome, 0.5)
	s = s.or(max(math.Hypot(math.Abs(p.z)-1.35, p.y-0.22)-0.08, p.x-0.7), 0x6a7390, 0.5)
	radial := math.Hypot(p.y-0.33, math.Abs(p.z)-1.35)
	tyre := math.Hypot(max(radial-0.27, 0), max(math.Abs(p.x-0.79)-0.13, 0)) - 0.06
	switch {
	case radial < 0.2:
		s = s.or(tyre, chrome, 0.6)
	case odd(p.x, 0.045):
		s = s.or(tyre, 0x3a3844, 0.1)
	default:
		s = s.or(tyre, rubber, 0.1)
	}
	pipe := math.Hypot(math.Abs(p.x-0.46)-0.06, p.y-0.25)
	s = s.or(max(math.Abs(pipe-0.042)-0.012, math.Abs(p.z+1.9)-0.16), chrome, 1)
	plate := uint32(0xfff6d8)
	if math.Abs(p.y-0.42) < 0.03 && p.x < 0.16 && !odd(p.x+0.02, 0.035) {
		plate = 0x25306a
	}
	return s.or(box(p, vec{0, 0.42, -2}, vec{0.2, 0.062, 0.035}, 0.01), plate, 0)
}

// shell is a body with arches cut for the wheels.
func shell(p vec, top, radius float64) float64 {
	top -= 0.06 * max(p.z, 0) * p.z
	half := 0.97 - 0.7*(p.y-0.52)*(p.y-0.52) - 0.012*p.z*p.z
	body := box(p, vec{0, (top + 0.3) / 2, 0}, vec{half, (top - 0.3) / 2, 2}, radius)
	return max(body, min(0.39-math.Hypot(p.y-0.33, math.Abs(p.z)-1.35), p.x-0.6))
}

func tailLamps(s surface, p vec, y float64, braking bool) surface {
	red, core := uint32(0xa80f1c), uint32(0xe8382c)
	if braking {
		red, core = 0xff3a24, 0xffe0a8
	}
	if math.Abs(p.y-y) < 0.022 {
		red = core
	}
	s = s.or(box(p, vec{0.56, y, -1.99}, vec{0.15, 0.052, 0.045}, 0.02), red, -1)
	return s.or(box(p, vec{0.775, y, -1.97}, vec{0.05, 0.052, 0.055}, 0.02), 0xffa21f, -1)
}

// cabin is a roof and its windows, from z0 to z1.
func cabin(s surface, p vec, sill, roof, z0, z1, rake float64, color uint32) surface {
	up := p.y - sill
	half := vec{0.8 - 0.34*up, roof - sill, (z1-z0)/2 - rake*up}
	distance, along := 0.7*box(p, vec{0, sill, (z0 + z1) / 2}, half, 0.12), math.Abs(p.z-(z0+z1)/2)
	if up > 0.06 && p.y < roof-0.07 && (p.x < half.x-0.11 || along < half.z-0.2) {
		if math.Abs(math.Mod(up*2+p.x+4, 0.9)-0.4) < 0.07 {
			return s.or(distance, 0x4a78b0, 0.5)
		}
		return s.or(distance, glass, 0.5)
	}
	return s.or(distance, color, 1)
}

// sports is the low body that the players' cars share.
func sports(p vec, color uint32, braking bool) surface {
	body := shell(p, 0.8+0.035*math.Exp(-30*(p.x-0.72)*(p.x-0.72)), 0.1)
	s := chassis(p)
	if p.z > -1.75 && p.z < -1.05 && p.x < 0.48 && p.x > 0.04 && p.y > 0.7 && odd(p.z, 0.1) { // the engine's vents
		s = s.or(body, trim, 0.2)
	}
	s = s.or(body, color, 1).or(box(p, vec{0, 0.43, -1.9}, vec{0.92, 0.07, 0.125}, 0.05), color, 1)
	grille := uint32(trim)
	if odd(p.y, 0.028) {
		grille = 0x4a4654
	}
	s = s.or(box(p, vec{0, 0.645, -1.96}, vec{0.86, 0.082, 0.055}, 0.02), grille, 0)
	s = s.or(box(p, vec{0, 0.645, -2}, vec{0.045, 0.04, 0.025}, 0.02), 0xffd23f, 0.6)
	s = s.or(box(p, vec{1, 0.88, 0.45}, vec{0.1, 0.055, 0.04}, 0.04), color, 1)
	return tailLamps(s, p, 0.645, braking)
}

func roadster(color uint32) model {
	return func(at vec, braking bool) surface {
		p := vec{math.Abs(at.x), at.y, at.z}
		s := sports(p, color, braking)
		if well := box(p, vec{0, 0.9, -0.1}, vec{0.7, 0.4, 0.66}, 0.1); -well > s.distance {
			s = surface{-well, trim, 0}
		}
		s = s.or(box(p, vec{0.36, 0.72, -0.62}, vec{0.24, 0.2, 0.07}, 0.07), leather, 0.2)
		screen := vec{p.x + 0.25*(p.y-0.8), p.y, p.z + 0.8*(p.y-0.8)}
		pane := 0.7 * box(screen, vec{0, 0.92, 0.75}, vec{0.8, 0.22, 0.025}, 0.02)
		if screen.x < 0.75 && p.y < 1.1 {
			s = s.or(pane, ramp{0x6fa8d0, 0x9fd0ea}[int(math.Abs(math.Mod(at.x+p.y+9, 0.7))/0.52)], -1)
		}
		s = s.or(pane, trim, 0.5)
		hair, shirt, locks := uint32(0x4a2a16), uint32(0x2f7bf0), 0.0
		if at.x > 0 {
			hair, shirt, locks = 0xf2a03a, 0xffffff, 0.05
		}
		s = s.or(box(p, vec{0.36, 0.8, -0.42}, vec{0.25, 0.17, 0.11}, 0.1), shirt, 0)
		s = s.or(box(p, vec{0.36, 1.02, -0.38}, vec{0.095, 0.11, 0.1}, 0.09), 0xe8a878, 0)
		return s.or(box(p, vec{0.36, 1.11 - locks, -0.43 - locks}, vec{0.115 + locks/3, 0.105 + locks, 0.12 + locks}, 0.1)+0.004*math.Sin(p.x*90), hair, 0.25)
	}
}

func coupe(color uint32) model {
	return func(at vec, braking bool) surface {
		p := vec{math.Abs(at.x), at.y, at.z}
		coat := color
		if p.x > 0.04 && p.x < 0.17 {
			coat = 0x1740a8
		}
		s := cabin(sports(p, coat, braking), p, 0.78, 1.22, -1.1, 1, 1.05, coat)
		s = s.or(box(p, vec{0.6, 0.87, -1.82}, vec{0.025, 0.09, 0.09}, 0.01), trim, 0)
		return s.or(box(p, vec{0, 0.965, -1.86}, vec{0.88, 0.025, 0.15}, 0.02), coat, 1)
	}
}

func family(color uint32, roof, back, rake, radius float64) model {
	return func(at vec, _ bool) surface {
		p := vec{math.Abs(at.x), at.y, at.z}
		s := chassis(p).or(shell(p, 0.92, radius), color, 1).or(box(p, vec{0, 0.42, -1.9}, vec{0.93, 0.06, 0.12}, 0.05), chrome, 0.8)
		return tailLamps(cabin(s, p, 0.9, roof, back, 1, rake, color), p, 0.7, false)
	}
}

func saloon(color uint32) model { return family(color, 1.4, -1.4, 0.7, 0.08) }

func hatchback(color uint32) model { return family(color, 1.52, -1.92, 0.45, 0.16) }

func truck(color uint32) model {
	return func(at vec, _ bool) surface {
		p := vec{math.Abs(at.x), at.y, at.z}
		coat := uint32(0xeceef4)
		switch {
		case p.x < 0.015 || math.Abs(p.x-0.86) < 0.015:
			coat = 0x6a7390
		case math.Abs(p.y-1.35+0.12*at.x) < 0.2 || math.Abs(p.y-1.66+0.12*at.x) < 0.04:
			coat = color
		}
		s := chassis(p).or(box(p, vec{0, 1.42, -0.3}, vec{0.95, 0.76, 1.7}, 0.04), coat, 0.3)
		s = s.or(box(p, vec{0, 0.52, -1.9}, vec{0.92, 0.14, 0.1}, 0.02), trim, 0).or(box(p, vec{0.2, 1.42, -2.02}, vec{0.016, 0.7, 0.02}, 0.015), chrome, 1)
		return tailLamps(s, p, 0.55, false)
	}
}
