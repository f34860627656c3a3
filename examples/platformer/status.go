package main

import (
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// showStatus shows the hearts, the coins and the timer along the top of the screen.
func (l *level) showStatus() {
	heartStyle := hud.Text{Size: 20, Color: pack.RGB(0xe8434f), Shadow: ink(), Anchor: render.TopLeft}
	numberStyle := hud.Text{Color: cream(), Shadow: ink(), Anchor: render.TopLeft}

	l.spawnLiveLabel(6, 2, heartStyle, func() string {
		health := ecs.Get[gameplay.Health](l.World(), l.hero)
		return strings.Repeat("♥", int(health.Current))
	})
	l.Spawn(animatedSprite(pack.V(62, 17), 0, "coin", "spin"), render.Style{Fixed: true})
	l.spawnLiveLabel(71, 8, numberStyle, func() string { return fmt.Sprintf("%d/%d", l.coins, l.totalCoins) })
	l.spawnLiveLabel(l.Size().X-42, 8, numberStyle, func() string { return formatTime(l.seconds) })
}

// spawnLiveLabel makes a label that calls words in every frame, and shows the result.
func (l *level) spawnLiveLabel(x, y float64, style hud.Text, words func() string) {
	style.Text = words()
	refresh := func(e ecs.Entity, _ float64) { hud.From(l.Host).SetText(e, words()) }
	l.Spawn(transform.At(x, y), style, pack.OnUpdate(refresh))
}
