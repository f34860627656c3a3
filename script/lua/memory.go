package lua

import (
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// slotSize is the bytes that one position of a list takes.
const slotSize = 16

// nearPositions is how far past the end of a list an assignment may be and still count as a small allocation.
const nearPositions = 1024

// memoryLimit is what a VM keeps for [script.WithMaxMemory]. In any other VM it is zero.
type memoryLimit struct {
	memory        *vmkit.Memory
	parkedThreads weakList[thread] // the threads that have parked: while one waits, only Go may lead to it
}

func (v *vm) limitMemory() error {
	if err := checkTableFields(); err != nil {
		return err
	}
	before(v.root.GetGlobal("rawset"), v.reserveArgument)
	before(v.libraryFunction("table", "insert"), func(l *glua.LState) {
		if hasPosition := l.GetTop() == 3; hasPosition {
			v.reserveArgument(l)
		}
	})
	v.memory = vmkit.NewMemory(v.config.MaxMemory, vmkit.Heap{
		Package: reflect.TypeFor[glua.LState]().PkgPath(),
		// gopher-lua passes records of calls from one VM to another without clearing them. The function of a call in progress
		// is on its stack of values too. An upvalue keeps pointing to the stack that it has left.
		Ignored:   []string{"callFrame.Fn", "callFrame.Parent", "Upvalue.reg", "Global.CurrentThread"},
		Roots:     v.memoryRoots,
		WeakRoots: v.weakMemoryRoots,
	})
	return nil
}

// memoryRoots lists the globals, the calls in progress, the modules and the instances that a snapshot has seen.
func (v *vm) memoryRoots() []any {
	roots := []any{v.root, v.packages.loaded}
	for _, t := range slices.Concat(v.pool, v.resumed) {
		if t != nil {
			roots = append(roots, t.l)
		}
	}
	for _, value := range v.modules.Loaded {
		roots = append(roots, value)
	}
	for _, local := range v.sharedLocals {
		roots = append(roots, local.upvalue)
	}
	for _, local := range v.keptLocals {
		roots = append(roots, local)
	}
	return appendEnvironments(roots, v.instances)
}

// weakMemoryRoots lists what Go may hold: instances, functions, and threads that wait.
func (v *vm) weakMemoryRoots() []any {
	roots := appendEnvironments(nil, slices.Collect(v.newInstances.all()))
	for f := range v.handles.all() {
		if !f.closed() {
			roots = append(roots, f.fn, f.boundArg)
		}
	}
	for t := range v.parkedThreads.all() {
		if t.parked && !t.l.Dead {
			roots = append(roots, t.l)
		}
	}
	return roots
}

func appendEnvironments(roots []any, instances []*instance) []any {
	for _, in := range instances {
		if !in.closed {
			roots = append(roots, in.env)
		}
	}
	return roots
}

// noteParked lets the memory limit find a thread while it waits.
func (t *thread) noteParked() {
	if t.vm.memory != nil && !t.hasParked {
		t.hasParked = true
		t.vm.parkedThreads.add(t)
	}
}

// reserve stops the script, if the VM has a memory limit that leaves no room for so many bytes.
func (v *vm) reserve(l *glua.LState, bytes int) {
	if v.memory != nil && !v.memory.Reserve(int64(bytes)) {
		v.stops = 2 // the memory is the whole VM's, so every call in progress stops
		v.stop(l, script.ErrMemory)
	}
}

// piece returns a part of a string, as a copy if the memory limit would otherwise miss the rest.
func (v *vm) piece(part, whole string) glua.LValue {
	if v.memory != nil && vmkit.IsSmallPiece(len(part), len(whole)) {
		part = strings.Clone(part)
	}
	return glua.LString(part)
}

// reservePosition reserves room for a key far past the end of a table's list, which gopher-lua lengthens up to the key.
func (v *vm) reservePosition(l *glua.LState, table *glua.LTable, key glua.LValue) {
	n, isNumber := key.(glua.LNumber)
	if !isNumber || v.memory == nil || n < nearPositions || n >= glua.LNumber(glua.MaxArrayIndex) || n != glua.LNumber(int(n)) {
		return
	}
	if gap := int(n) - len(fieldsOf(table).array); gap > nearPositions {
		v.reserve(l, gap*slotSize)
	}
}

// reserveArgument is reservePosition for a function whose first arguments are a table and a key.
func (v *vm) reserveArgument(l *glua.LState) {
	table, isTable := l.Get(1).(*glua.LTable)
	if n, isNumber := asNumber(l.Get(2)); isTable && isNumber {
		v.reservePosition(l, table, glua.LNumber(int(n)))
	}
}
