package inspector_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/inspector"
)

// The inspector can share a server that the program already has.
func Example() {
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
