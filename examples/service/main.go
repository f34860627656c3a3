// Service is an ordinary HTTP service that takes orders for two shops. Each shop prices its orders by rules of its own, one in Lua
// and one in TypeScript. It uses jengine's scripting alone, with no engine. README.md has requests to try.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	port := flag.Int("port", 8080, "the port to listen on, at 127.0.0.1")
	folder := flag.String("rules", "examples/service/rules", "the folder that holds each tenant's rules")
	deadline := flag.Duration("deadline", time.Second, "how long an order may take")
	flag.Parse()
	if err := run(fmt.Sprintf("127.0.0.1:%d", *port), *folder, *deadline); err != nil {
		log.Fatal(err)
	}
}

// run serves until the program is interrupted, and then lets the orders under way finish.
func run(address, folder string, deadline time.Duration) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s, err := openService(ctx, folder, deadline)
	if err != nil {
		return err
	}
	defer s.close()

	server := &http.Server{Addr: address, Handler: s.routes(), ReadTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	log.Printf("serving http://%s", address)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.Background())
	}
}
