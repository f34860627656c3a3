package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	"github.com/jengine-go/jengine/script/lua"
)

func TestFlagsThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	given := flag.NewFlagSet("", flag.PanicOnError)
	given.Bool("synctest", false, "")
	for want, err := range map[string]error{
		"-synctest does nothing":  cmp.Or(given.Set("synctest", "true"), checkOtherFlags(given)),
		"-origins needs -serve":   (&hosting{origins: "a.example"}).check(),
		"-nats needs -serve":      (&hosting{nats: "nats://127.0.0.1"}).check(),
		"-public-url needs -nats": (&hosting{address: ":0", publicURL: "ws://a"}).check(),
		"-public-url a.example":   (&hosting{address: ":0", nats: "nats://127.0.0.1", publicURL: "a.example"}).serveUntil(t.Context(), jengine.Flags{}, nil),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, not %s", err, want)
		}
	}
}

func TestServeTellsTheClusterItsURL(t *testing.T) {
	t.Parallel()
	broker, err := natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, NoSigs: true, NoLog: true})
	if err != nil {
		t.Fatal(err)
	}
	broker.Start()
	defer broker.Shutdown()
	if !broker.ReadyForConnections(time.Minute) {
		t.Fatal("NATS has not started")
	}
	conn, err := nats.Connect(broker.ClientURL())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	game, err := open("../../net/online/testdata/walkers")
	if err != nil {
		t.Fatal(err)
	}
	game = append(game, jengine.WithScripts(lua.New()), jengine.WithPackages(net.New(), online.New(), server.New()))
	reports, err := conn.SubscribeSync("jengine.*.*.report.all")
	if err != nil {
		t.Fatal(err)
	}
	for publicURL, want := range map[string]string{"": `"ws://127.0.0.1:`, "wss://a.example/play": `"wss://a.example/play"`} {
		ctx, stop := context.WithCancel(t.Context())
		served := make(chan error, 1)
		go func() {
			served <- (&hosting{address: ":0", nats: broker.ClientURL(), publicURL: publicURL}).serveUntil(ctx, jengine.Flags{}, game)
		}()
		for heard := ""; !strings.Contains(heard, want); {
			report, err := reports.NextMsg(time.Minute)
			if err != nil {
				t.Fatalf("no report has %s: %v", want, err)
			}
			heard = string(report.Data)
		}
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
	}
}
