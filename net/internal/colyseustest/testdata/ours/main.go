// Ours serves the benchmark's game on loopback, prints its address, and ends when its input is closed.
// Each player steers a walker, and has each "count" that they send answered with the same.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/pprof"
	"os"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

const speed = 120 // pixels a second

func field(h *pack.Host) error {
	room := server.From(h)
	transforms := transform.From(h)
	walkers := map[int]ecs.Entity{}
	server.Joined.On(h, func(seat int) {
		walk := func(e ecs.Entity, dt float64) {
			input := room.Input(seat)
			transforms.Move(e, pack.V(input.Axis("left", "right"), input.Axis("up", "down")).Scale(speed*dt))
		}
		walkers[seat] = h.Spawn(transform.At(100*float64(seat), 100), server.Replicated{Owner: seat}, pack.OnFixedUpdate(walk))
	})
	server.Left.On(h, func(seat int) { h.Destroy(walkers[seat]) })
	server.On(h, "count", func(seat, number int) { h.Report(room.Send(seat, "count", number)) })
	return nil
}

func main() {
	variant := flag.String("variant", "go", "go, lua for the rules in assets/field.lua, or lean for Go with no built-in but transform")
	flag.Parse()
	kind := server.Kind{Scene: "field", Seats: 10, Actions: []string{"left", "right", "up", "down"}, EndOnError: true}
	options := []jengine.Option{jengine.WithName("Field"), jengine.WithScene("field", field)}
	switch *variant {
	case "lua":
		kind.Scene = "field.scene"
		options = append(options, jengine.WithAssets(os.DirFS("assets")), jengine.WithScripts(lua.New()))
	case "lean":
		options = append(options, jengine.WithCore(transform.New()))
	}
	rooms, err := server.Start(jengine.Factory(options...), server.WithRoom("field", kind))
	if err != nil {
		log.Fatal(err)
	}
	listener, err := server.Listen(":0")
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", rooms)
	mux.HandleFunc("/profile", pprof.Profile)
	fmt.Println(listener.Addr())
	go func() { log.Fatal(rooms.Serve(context.Background(), listener, mux)) }()
	_, _ = io.Copy(io.Discard, os.Stdin) // however that ends, so does the server
}
