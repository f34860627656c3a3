package lua_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// takeRoom is the start of a script that is older than the namespace Room.
const takeRoom = `Room = Room or {name = "new"} print(rawget(Room, "name"))`

// openWithRoom opens a VM whose namespace Room gives way. What it prints goes to out, and what it logs to log.
func openWithRoom(t *testing.T) (vm script.VM, out, log *bytes.Buffer) {
	out, log = new(bytes.Buffer), new(bytes.Buffer)
	reg := script.NewRegistry()
	script.Command0(reg.Package("room").GivingWay(), "room_leave()", "", func() error { return nil })
	vm, err := lua.New().Open(reg, script.WithOutput(out), script.WithLogger(slog.New(slog.NewTextHandler(log, nil))))
	must(t, err)
	t.Cleanup(vm.Close)
	return vm, out, log
}

func TestGivingWaySparesAScriptsValue(t *testing.T) {
	t.Parallel()
	vm, out, _ := openWithRoom(t)
	must(t, vm.Load("first.lua", []byte(`_G.Room = {name = "first"}`)))
	must(t, vm.Load("second.lua", []byte(takeRoom)))
	if out.String() != "first\n" {
		t.Errorf("printed %q, want the first script's table", out)
	}
}

func TestAGlobalGivesWayAgainAfterARestore(t *testing.T) {
	t.Parallel()
	vm, out, log := openWithRoom(t)
	snapshot, err := vm.(script.Snapshotter).Snapshot()
	must(t, err)
	program, err := vm.Compile("t.lua", []byte(takeRoom), nil)
	must(t, err)
	for range 2 {
		must(t, program.NewInstance().Run())
		snapshot.Restore()
		must(t, vm.Load("t.lua", []byte(takeRoom)))
		snapshot.Restore()
	}
	if want := strings.Repeat("new\n", 4); out.String() != want {
		t.Errorf("printed %q, want %q", out, want)
	}
	if strings.Count(log.String(), "gives way") != 1 {
		t.Errorf("logged %q, want one warning", log)
	}
}
