package profile_test

import (
	"bytes"
	"fmt"
	"log"

	pprof "github.com/google/pprof/profile"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/profile"
)

// A program would write the profile to a file, and open that with go tool pprof.
func ExampleProfiler() {
	var profiler profile.Profiler
	vm, err := lua.New().Open(script.NewRegistry(), script.WithProfiler(&profiler))
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()

	var written bytes.Buffer
	fmt.Println(profiler.Start(&written))
	fmt.Println(vm.Load("sum.lua", []byte("local sum = 0 for i = 1, 1000 do sum = sum + i end print(sum)")))
	fmt.Println(profiler.Stop())

	_, err = pprof.Parse(&written)
	fmt.Println("pprof can read it:", err == nil)
	// Output:
	// <nil>
	// 500500
	// <nil>
	// <nil>
	// pprof can read it: true
}
