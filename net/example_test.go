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
