package main

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// title is the first scene: a menu of the courses, over a small level in the first course's colours.
func title(h *pack.Host) error {
	l, err := buildLevel(h, 0, "title")
	if err != nil {
		return err
	}
	h.Spawn(transform.At(0, 5), hud.Text{Text: "FOX TROT", Size: 40, Color: pack.RGB(0xf58a33), Shadow: ink(), Anchor: render.Top})
	l.spawnKeyHint(0, -4, render.Bottom, "← → run · Space jump · Esc pause")
	var choices []choice
	for _, c := range courses() {
		label := c.name
		if best, ok := bestTime(h, c); ok {
			label += "  " + formatTime(best)
		}
		choices = append(choices, l.sceneChoice(label, c.scene))
	}
	choices = append(choices, choice{label: "Quit", action: h.Quit})
	l.showMenu("", nil, choices)
	return nil
}

// play is the scene of one course.
func play(h *pack.Host, courseIndex int) error {
	l, err := buildLevel(h, courseIndex, courses()[courseIndex].scene)
	if err != nil {
		return err
	}
	l.playing = true
	l.showStatus()
	l.showTouchControls()
	l.allowRewinding()

	// The course's name shows for a moment, and a panel over the whole screen fades out to reveal the level.
	h.Spawn(transform.At(0, 44), gameplay.Lifespan{Seconds: 2.2, Fade: 0.6},
		hud.Text{Text: l.course().name, Size: 20, Color: cream(), Shadow: ink(), Anchor: render.Top})
	h.Spawn(transform.At(0, 0).WithZ(100), hud.Panel{Size: h.Size(), Color: ink(), Anchor: render.Center},
		gameplay.Lifespan{Seconds: 0.35, Fade: 0.35})

	pack.FixedUpdate.On(h, func(dt float64) {
		if l.playing {
			l.seconds += dt
		}
	})
	pack.Update.On(h, func(float64) {
		if l.playing && l.input.Pressed("pause") {
			l.pause()
		}
	})
	return nil
}

// sceneChoice returns a menu choice that ends any pause and goes to a scene.
func (l *level) sceneChoice(label, scene string) choice {
	return choice{label: label, action: func() {
		l.SetPaused(false)
		l.Report(l.Go(scene))
	}}
}

// pause stops the game and shows the pause menu. The pause button closes it again.
func (l *level) pause() {
	l.SetPaused(true)
	var panel ecs.Entity
	resume := func() {
		l.SetPaused(false)
		l.Destroy(panel)
	}
	panel = l.showMenu("Paused", nil, []choice{
		{label: "Resume", action: resume},
		l.sceneChoice("Restart", l.Scene()),
		l.sceneChoice("Title", "title"),
	})
	pack.PausedUpdate.On(l.For(panel), func(float64) {
		if l.input.Pressed("pause") {
			resume()
		}
	})
}

// win ends the level, saves the time if it is the best, and shows the results a second later.
func (l *level) win() {
	l.playing = false
	l.won = true
	l.mixer.Play("win")
	bestNote := "A new best time!"
	if best, ok := bestTime(l.Host, l.course()); ok && best <= l.seconds {
		bestNote = "Best " + formatTime(best)
	} else {
		saveBestTime(l.Host, l.course(), l.seconds)
	}

	toTitle := l.sceneChoice("Title", "title")
	runAgain := l.sceneChoice("Run again", l.Scene())
	heading := "Home at last!"
	choices := []choice{toTitle, runAgain}
	if remaining := courses()[l.courseIndex+1:]; len(remaining) > 0 {
		next := remaining[0]
		heading = "Well run!"
		choices = []choice{l.sceneChoice("On to "+next.name, next.scene), runAgain, toTitle}
	}
	l.After(1, func() {
		result := fmt.Sprintf("%s · %d of %d coins", formatTime(l.seconds), l.coins, l.totalCoins)
		l.showMenu(heading, []string{result, bestNote}, choices)
	})
}

// lose ends the level when the last heart is gone, and offers another try.
func (l *level) lose() {
	l.playing = false
	// The hero falls off the screen: it now passes through tiles, and through all that has no layer.
	ecs.Get[physics.Area](l.World(), l.hero).Ignore = []string{physics.TileLayer, ""}
	l.After(1.2, func() {
		l.showMenu("Out of hearts", nil, []choice{l.sceneChoice("Try again", l.Scene()), l.sceneChoice("Title", "title")})
	})
}
