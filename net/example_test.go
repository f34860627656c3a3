package net_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
)

// A game whose server is played by a mock.
func Example() {
	var server net.MockTransport
	eng, err := jengine.New(
		jengine.WithPackages(net.New(net.WithDialer(server.Dial))),
		jengine.WithScene("lobby", func(h *pack.Host) error {
			conn := net.From(h).NewConn(h)
			conn.Connect("wss://game.example/lobby")
			pack.Update.On(h, func(float64) {
				for _, m := range conn.Drain() {
					fmt.Println("the game got", m)
				}
			})
			return conn.Send("hello")
		}),
	)
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	eng.Step(pack.FixedStep)
	server.Open()
	server.Receive("welcome")
	eng.Step(pack.FixedStep)
	fmt.Println("the server got", server.Sent)
	// Output:
	// the game got welcome
	// the server got [hello]
}

func ExampleClient() {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()

	client := net.NewClient()
	defer client.Close()
	if err := client.Send(net.Request{ID: "scores", URL: server.URL + "/scores"}); err != nil {
		log.Fatal(err)
	}
	for range time.Tick(time.Second / 60) {
		client.Pump()
		for _, r := range client.Drain() {
			fmt.Print(r.ID, " ", r.Status, ": ", r.Body)
			return
		}
	}
	// Output: scores 404: 404 page not found
}

// News of a connection takes as long as a bad line says, in the game's own time.
func ExampleWithBadLine() {
	var server net.MockTransport
	line := net.BadLine{Delay: 110 * time.Millisecond}
	eng, err := jengine.New(jengine.WithPackages(net.New(net.WithDialer(server.Dial), net.WithBadLine(line))))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	conn := net.From(eng.Host()).NewConn(eng.Host())
	conn.Connect("wss://game.example/lobby")
	server.Open()
	eng.Step(pack.FixedStep)

	frames := 0
	for ; conn.State() == net.Connecting; frames++ {
		eng.Step(pack.FixedStep)
	}
	fmt.Println(conn.State(), "after", frames, "frames")
	// Output: connected after 7 frames
}
