package inspector_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/inspector"
)

func Example() {
	eng, err := jengine.New(jengine.WithPackages(inspector.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	// Open this address while the game runs. It is also logged.
	address, err := url.Parse(inspector.From(eng.Host()).URL())
	fmt.Println(address.Hostname(), err)
	// Output: 127.0.0.1 <nil>
}

// The inspector can share a server that the program already has.
func ExampleWithAddress() {
	eng, err := jengine.New(jengine.WithPackages(inspector.New(inspector.WithAddress(""))))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	mux := http.NewServeMux()
	mux.Handle("/inspect/", http.StripPrefix("/inspect", inspector.From(eng.Host())))
	server := httptest.NewServer(mux)
	defer server.Close()

	page, err := http.Get(server.URL + "/inspect/")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = page.Body.Close() }()
	fmt.Println(page.Status, page.Header.Get("Content-Type"))
	// Output: 200 OK text/html; charset=utf-8
}
