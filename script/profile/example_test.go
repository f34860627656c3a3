package profile_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"testing/fstest"
	"time"

	pprof "github.com/google/pprof/profile"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/pool"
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

// One profiler serves all the VMs of a pool, and is started while they run.
func ExampleProfiler_pool() {
	ctx := context.Background()
	reg := script.NewRegistry()
	script.Command0(reg.Package("db"), "db_flush()", "Takes its time.", func() error {
		time.Sleep(20 * time.Millisecond)
		return nil
	})
	var profiler profile.Profiler
	config := pool.Config{Backend: lua.New(), Registry: reg, Options: []script.Option{script.WithProfiler(&profiler)}}
	p, err := pool.New(ctx, config, fstest.MapFS{"rules.lua": {Data: []byte("function save() Db.flush() end")}}, "rules.lua")
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()

	var written bytes.Buffer
	err = profiler.Start(&written)
	for range 5 {
		err = errors.Join(err, pool.Do(ctx, p, "save"))
	}
	fmt.Println(errors.Join(err, profiler.Stop()))

	// This finds what go tool pprof -top would list first. A sample's second value is its time.
	parsed, err := pprof.Parse(&written)
	if err != nil {
		log.Print(err)
		return
	}
	slowest := slices.MaxFunc(parsed.Sample, func(a, b *pprof.Sample) int { return cmp.Compare(a.Value[1], b.Value[1]) })
	fmt.Println(slowest.Location[0].Line[0].Function.Name)
	// Output:
	// <nil>
	// Db.flush
}
