//go:build js

// Browser runs an engine in a page, and lets a test drive it from JavaScript through globalThis.game.
package main

import (
	"context"
	"encoding/json"
	"log"
	"syscall/js"
	"time"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
)

func start(opts ...net.Option) *pack.Host {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{net.New(opts...)}})
	if err != nil {
		log.Fatal(err)
	}
	if err := h.WaitForLoads(context.Background()); err != nil {
		log.Fatal(err)
	}
	return h
}

func main() {
	hosts := map[string]*pack.Host{
		"plain":    start(net.WithSubprotocols("game.v2")),
		"guarded":  start(net.WithAllowedHosts(js.Global().Get("location").Get("host").String(), "js:lag")),
		"tight":    start(net.WithLimits(net.Limits{QueueMessages: 10})),
		"watchful": start(net.WithLimits(net.Limits{PeerTimeout: 1500 * time.Millisecond})),
		"hasty":    start(net.WithLimits(net.Limits{Silence: 300 * time.Millisecond})),
	}
	// game(engine, command, arguments as a JSON list) runs a command or query, and returns its result as JSON.
	js.Global().Set("game", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var values []any
		if err := json.Unmarshal([]byte(args[2].String()), &values); err != nil {
			log.Fatal(err)
		}
		result, err := hosts[args[0].String()].Registry().Call(args[1].String(), values...)
		if err != nil {
			log.Fatal(err)
		}
		text, _ := json.Marshal(result)
		return string(text)
	}))

	// A Go connection reports a binary echo and its subprotocol.
	h := hosts["plain"]
	conn := net.From(h).NewConn(h)
	conn.Connect("/echo")
	_ = conn.SendBinary([]byte{0, 255})
	h.Spawn(pack.Persistent(), pack.OnUpdate(func(ecs.Entity, float64) {
		for _, m := range conn.Drain() {
			log.Printf("echo %v %v %s", m.Data, m.Binary, conn.Subprotocol())
		}
	}))
	for {
		time.Sleep(time.Second / 60)
		for _, h := range hosts {
			h.Step(pack.FixedStep)
		}
	}
}
