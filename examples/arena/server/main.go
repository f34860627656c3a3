// Server hosts arenas with no window. It links no script engine and nothing that needs a display.
// Players join it with arena -join ws://127.0.0.1:7777/play.
package main

import (
	"context"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"github.com/jengine-go/jengine/examples/arena/match"
)

func main() {
	address := flag.String("listen", match.Address, "the `address` to listen on; :7777 lets other machines in")
	fill := flag.Int("fill", 6, "add bots until there are `N` ships")
	web := flag.String("web", "", "also serve this `folder`, which holds a web build of the client")
	flag.Parse()
	if err := serve(*address, *web, *fill); err != nil {
		log.Fatal(err)
	}
}

// serve hosts rooms until the program is interrupted. It also serves the files of webFolder, unless that is empty.
func serve(address, webFolder string, fill int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	rooms, err := match.Start(fill)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address) // server.Listen would take ":7777" for this machine alone
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("GET "+match.Path, rooms)
	if webFolder != "" {
		mux.Handle("GET /", http.FileServer(http.Dir(webFolder)))
	}
	log.Printf("players can join at ws://%s%s", listener.Addr(), match.Path)
	return rooms.Serve(ctx, listener, mux)
}
