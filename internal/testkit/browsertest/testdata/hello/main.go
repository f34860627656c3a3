//go:build js

// Hello prints a line, and paints the page red.
package main

import (
	"fmt"
	"syscall/js"
)

func main() {
	fmt.Println("hello from wasm")
	document := js.Global().Get("document")
	document.Get("body").Get("style").Set("background", "red")
	document.Set("title", "ready")
}
