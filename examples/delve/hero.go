package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	heroRadius  = 5
	walkSpeed   = 96 // pixels a second
	dashSpeed   = 380
	dashSeconds = 0.2
	graceTime   = 0.55 // seconds after a hit in which no other counts
	flareRadius = 150
)

// hero is what the hero is in the middle of. The times are those of game.now.
type hero struct {
	entity    ecs.Entity
	facing    pack.Vec
	dashUntil float64
	hurtUntil float64
}

// spawnHero makes an agent that is heavy enough to wade through mites. Its flow field leads the whole brood to it.
func (g *game) spawnHero(at pack.Vec) {
	g.hero.facing = pack.V(1, 0)
	g.hero.entity = g.spawnProp("hero", at, swarm.FlowField{},
		swarm.Agent{Radius: heroRadius, Speed: walkSpeed, Lag: 0.04, Mass: 30, Facing: swarm.Flip},
		light.Light{Radius: 250, Color: pack.RGB(0xffd490), Intensity: 1.05, Shadows: true})
	transform.From(g.Host).Of(g.hero.entity).Z = zHero
}

// steerHero does what the controls say.
func (g *game) steerHero() {
	keys := input.From(g.Host)
	walk := pack.V(keys.Axis("walk_left", "walk_right"), keys.Axis("walk_up", "walk_down"))
	if walk.Len() > 1 {
		walk = walk.Unit()
	}
	clip := "idle"
	if walk != (pack.Vec{}) {
		g.hero.facing, clip = walk.Unit(), "run"
	}
	g.Report(render.From(g.Host).Play(g.hero.entity, clip))
	render.From(g.Host).SetFlash(g.hero.entity, pack.RGB(blood).Fade(max(g.hero.hurtUntil-g.now, 0)/graceTime))

	if keys.Pressed("dash") && g.every(g.dashWait(), "dash") {
		g.hero.dashUntil = g.now + dashSeconds
		g.sound("dash")
	}
	agent := ecs.Get[swarm.Agent](g.World(), g.hero.entity)
	agent.Steer, agent.Speed, agent.Ghost = walk, walkSpeed, false
	if g.isDashing() {
		agent.Steer, agent.Speed, agent.Ghost = g.hero.facing, dashSpeed, true
		g.plough()
	}
	if keys.Pressed("flare") && g.run.Charge >= 1 {
		g.flare()
	}
}

func (g *game) isDashing() bool { return g.now < g.hero.dashUntil }

// dashWait returns the seconds from one dash to the next.
func (g *game) dashWait() float64 { return 6 / (5 + g.run.power(boots)) }

// plough cuts a lane through the mites in the way of a dash. With the boots, it leaves the lane burning.
func (g *game) plough() {
	if !g.every(0.03, "plough") {
		return
	}
	g.strike(g.heroAt(), 14, 6*g.floor.toughness, 160)
	g.addMark(mark{kind: afterimage, at: g.heroAt(), to: g.hero.facing, life: 0.25, color: ice})
	if power := g.run.power(boots); power > 0 {
		g.shots = append(g.shots, shot{kind: flame, at: g.heroAt(), life: 2 + power/2, damage: 4 * power, radius: 12 + power})
	}
}

// flare spends the lamp's charge on a blast that clears the air of globs, too.
func (g *game) flare() {
	g.strike(g.heroAt(), flareRadius, 22*g.floor.toughness, 420)
	g.run.Charge = 0
	for i := range g.shots {
		if g.shots[i].kind == glob {
			g.shots[i].life = 0
		}
	}
	g.explode(g.heroAt(), flareRadius, gold)
	g.shake(7)
	g.sound("flare")
}

// bite has the worst of the foes that touch the hero hurt her, and each of the others add a little.
func (g *game) bite() {
	biters := g.foesIn(g.heroAt(), heroRadius+1)
	worst := 0.0
	for _, e := range biters {
		worst = max(worst, breeds[ecs.Get[foe](g.World(), e).kind].bite)
	}
	if worst > 0 {
		g.hurtHero(worst + float64(min(len(biters), 3+2*g.run.Depth)))
	}
}

// hurtHero takes health, unless the hero is dashing or has just been hit.
func (g *game) hurtHero(damage float64) {
	if g.isDashing() || g.now < g.hero.hurtUntil || g.over {
		return
	}
	g.hero.hurtUntil = g.now + graceTime
	g.run.Health = max(g.run.Health-damage, 0)
	g.addMark(mark{kind: number, at: g.heroAt(), size: damage, life: 0.9, color: blood})
	g.spray(g.heroAt(), 10, blood)
	g.shake(4)
	g.sound("hurt")
	if g.run.Health == 0 {
		g.explode(g.heroAt(), 60, blood)
		render.From(g.Host).SetHidden(g.hero.entity, true)
		g.finish()
	}
}

// visit deals with what the hero has walked up to: the mole, a chest or the open stairs.
func (g *game) visit() {
	isAt := func(e ecs.Entity, reach float64) bool { return g.position(e).Distance(g.heroAt()) < reach }
	if g.HasTag(g.mole, goal) && isAt(g.mole, 30) {
		g.talk()
	}
	for _, chest := range g.Tagged("chest") {
		if isAt(chest, 16) {
			g.explode(g.position(chest), 30, gold)
			g.Destroy(chest)
			g.run.Picks++
		}
	}
	if g.HasTag(g.stairs, goal) && isAt(g.stairs, 16) {
		g.stand()
		g.sound("stairs")
		next := g.run
		next.Depth++
		next.goTo(g.Host, "play", pack.TransitionIris)
	}
}

// stand stops the hero where she is.
func (g *game) stand() { ecs.Get[swarm.Agent](g.World(), g.hero.entity).Steer = pack.Vec{} }

// finish ends the run, after a moment to see how. It was won if the hero has any health left.
func (g *game) finish() {
	g.over = true
	g.stand()
	g.After(2, func() { g.run.goTo(g.Host, "ending", pack.TransitionFade) })
}
