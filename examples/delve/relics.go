package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
)

// relic names a weapon or a charm, its icon and its translations.
type relic string

const (
	wand  relic = "wand"
	saws  relic = "saws"
	storm relic = "storm"
	keg   relic = "keg"
	bell  relic = "bell"
	boots relic = "boots" // see plough
	fang  relic = "fang"  // see kill
	glass relic = "glass" // see isReady
)

var relics = []relic{wand, saws, storm, keg, bell, boots, fang, glass}

// sight is how far relics look for a target, in pixels.
const sight = 170

// useRelics fires each weapon on the belt whose wait is over.
func (g *game) useRelics() {
	if g.isReady(wand, 0.42) {
		g.fireWand(g.run.power(wand))
	}
	if g.isReady(storm, 1.3) {
		g.callStorm(g.run.power(storm))
	}
	if g.isReady(keg, 1.9) {
		g.throwKegs(g.run.power(keg))
	}
	if g.isReady(bell, 2.2) {
		g.ringBell(g.run.power(bell))
	}
	if g.isReady(saws, 0.1) {
		for _, at := range g.sawPositions(g.heroAt()) {
			g.strike(at, 9, 4+float64(1.5*g.run.power(saws)), 70)
		}
	}
}

// isReady reports whether a weapon is worn and has waited for some seconds, which the hourglass shortens.
func (g *game) isReady(weapon relic, seconds float64) bool {
	return g.run.power(weapon) > 0 && g.every(seconds*7/(7+g.run.power(glass)), string(weapon))
}

// target returns a nest or the queen if one is in sight, or else the nearest foe that is, or zero.
func (g *game) target() ecs.Entity {
	for _, tag := range []string{goal, ""} {
		e, err := g.crowd.Nearest(g.heroAt(), swarm.NearestOptions{Tag: tag, Skip: g.hero.entity, Range: sight, Visible: true})
		g.Report(err)
		if e != 0 {
			return e
		}
	}
	return 0
}

// fireWand shoots a fan of sparks, which go through mites.
func (g *game) fireWand(power float64) {
	target := g.target()
	if target == 0 {
		return
	}
	aim := g.position(target).Sub(g.heroAt()).Unit()
	for i := range int(power) {
		way := aim.Rotate(float64(4 * (2*i + 1 - int(power))))
		g.shots = append(g.shots, shot{kind: spark, at: g.heroAt(), velocity: way.Scale(300), life: 0.75, damage: 10 + float64(3*power)})
	}
	g.sound("wand")
}

// callStorm sends lightning that leaps from foe to foe, each time to the furthest that it can reach.
func (g *game) callStorm(power float64) {
	from, target := g.heroAt(), g.target()
	for range 3 + 2*int(power) {
		if !g.World().Alive(target) {
			return
		}
		to := g.position(target)
		g.addMark(mark{kind: bolt, at: from, to: to, life: 0.3, color: ice})
		g.strike(to, 8+power, 10+float64(4*power), 40)
		g.sound("storm")
		from, target = to, 0
		if near := g.foesIn(to.Add(g.scatter(20)), 48); len(near) > 0 {
			target = near[len(near)-1]
		}
	}
}

// throwKegs lobs kegs at foes picked by chance, so most land where the crowd is thickest.
func (g *game) throwKegs(power float64) {
	const flight = 0.7 // seconds
	near := g.foesIn(g.heroAt(), sight)
	for range min(1+int(power)/2, len(near)) {
		target := near[g.Rand().IntN(len(near))]
		lead := ecs.Get[swarm.Agent](g.World(), target).Velocity.Scale(flight / 2)
		way := g.position(target).Add(lead).Sub(g.heroAt())
		g.shots = append(g.shots, shot{
			kind: lobbed, at: g.heroAt(), velocity: way.Scale(1 / flight), life: flight,
			damage: 20 + float64(12*power), radius: 30 + float64(3*power),
		})
	}
}

// ringBell throws back all that is near.
func (g *game) ringBell(power float64) {
	radius := 50 + float64(8*power)
	g.strike(g.heroAt(), radius, 4+float64(5*power), 380)
	g.addMark(mark{kind: ring, at: g.heroAt(), size: radius, life: 0.4, color: violet})
	g.sound("bell")
}

// sawPositions returns where the saws are on their way round a point.
func (g *game) sawPositions(center pack.Vec) (places []pack.Vec) {
	power := g.run.power(saws)
	if power == 0 {
		return nil
	}
	for i := range int(power) + 1 {
		turn := float64(g.now*230) + 360*float64(i)/(power+1)
		places = append(places, center.Add(heading(turn).Scale(30+power)))
	}
	return places
}
