package rollback_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

type result struct{ Winner int }

// buzzer is a game for one sofa: whoever presses first wins.
func buzzer(h *pack.Host) error {
	keys := input.From(h)
	pack.FixedUpdate.On(h, func(float64) {
		for number := 1; number <= 2; number++ {
			if keys.Player(number).Pressed("buzz") {
				pack.Messages.Emit(h, pack.Message{Name: "result", Data: result{Winner: number}})
				h.Quit()
			}
		}
	})
	return keys.Bind("buzz", input.Space)
}

// Each player's own engine hears how a match in Go has ended.
func ExampleOn() {
	game := jengine.WithScene("buzzer", buzzer)
	rooms, err := server.Start(jengine.Factory(game),
		server.WithRoom("quiz", server.Kind{Scene: "buzzer", Seats: 2, Mode: server.Rollback}), server.WithManualClock())
	if err != nil {
		log.Fatal(err)
	}
	var players []*pack.Host
	for range 2 {
		eng, err := jengine.New(jengine.WithScene("join", rollback.JoinScene("local:", "quiz", online.Options{})), game,
			jengine.WithPackages(net.New(net.WithDialer(rooms.Dial)), online.New(), rollback.New()))
		if err != nil {
			log.Fatal(err)
		}
		defer eng.Close()
		h := eng.Host()
		rollback.On(h, "result", func(r result) { fmt.Println("seat", r.Winner, "wins") })
		players = append(players, h)
	}
	for step := range 60 {
		if step == 30 {
			input.From(players[1]).Tap(input.Space)
		}
		rooms.Step()
		for _, h := range players {
			h.Step(pack.FixedStep)
		}
	}
	// Output:
	// seat 2 wins
	// seat 2 wins
}
