package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// programs holds the VM of each language, and compiles each script file once.
type programs struct {
	assets fs.FS
	logger *slog.Logger

	vms         []script.VM
	byExtension map[string]script.VM
	compiled    map[string]script.Program // by clean path
}

func newPrograms(assets fs.FS, logger *slog.Logger) *programs {
	return &programs{
		assets:      assets,
		logger:      logger,
		byExtension: map[string]script.VM{},
		compiled:    map[string]script.Program{},
	}
}

func (ps *programs) open(backend script.Backend, registry *script.Registry, opts []script.Option) error {
	vm, err := backend.Open(registry, opts...)
	if err != nil {
		return err
	}
	ps.vms = append(ps.vms, vm)
	for _, extension := range backend.Extensions() {
		if ps.byExtension[extension] != nil {
			return fmt.Errorf("two script backends both run %s files", extension)
		}
		ps.byExtension[extension] = vm
	}
	return nil
}

func (ps *programs) close() {
	for _, vm := range ps.vms {
		vm.Close()
	}
}

// allVMs returns the VMs in the order of their backends. Do not change the slice.
func (ps *programs) allVMs() []script.VM { return ps.vms }

// vmFor returns the VM that runs a file, or nil.
func (ps *programs) vmFor(name string) script.VM { return ps.byExtension[extensionOf(name)] }

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// advanceWaits resumes the scripts whose waits are over.
func (ps *programs) advanceWaits(dt float64) {
	for _, vm := range ps.vms {
		vm.Advance(dt)
	}
}

// snapshot captures every VM.
func (ps *programs) snapshot() ([]script.Snapshot, error) {
	var snapshots []script.Snapshot
	for _, vm := range ps.vms {
		snapshotter, ok := vm.(script.Snapshotter)
		if !ok {
			return nil, fmt.Errorf("the script backend %T cannot take snapshots", vm)
		}
		snapshot, err := snapshotter.Snapshot()
		if err != nil {
			return nil, err
		}
		snapshots = append(snapshots, snapshot)
	}
	return snapshots, nil
}

// variables lists the variables of every VM that can take snapshots.
func (ps *programs) variables() []script.Variable {
	var all []script.Variable
	for _, vm := range ps.vms {
		if snapshotter, ok := vm.(script.Snapshotter); ok {
			all = append(all, snapshotter.Variables()...)
		}
	}
	return all
}

// get returns a file's program, compiling it if need be.
func (ps *programs) get(file Asset) (script.Program, error) {
	if file == "" {
		return nil, errors.New("the path is empty")
	}
	name := plaindata.CleanPath(string(file))
	if program := ps.compiled[name]; program != nil {
		return program, nil
	}
	return ps.compile(name)
}

// cached returns the program of a clean path, or nil if it has not been compiled.
func (ps *programs) cached(name string) script.Program { return ps.compiled[name] }

// putBack makes an earlier program a file's again, after a reload has failed.
func (ps *programs) putBack(name string, program script.Program) { ps.compiled[name] = program }

// compile reads and compiles a file, in place of any program that it had. On an error that program stays.
func (ps *programs) compile(name string) (script.Program, error) {
	vm := ps.vmFor(name)
	if vm == nil {
		return nil, fmt.Errorf("%s: no backend runs %q files: pass one to jengine.WithScripts, such as lua.New() or js.New()",
			name, extensionOf(name))
	}
	source, err := plaindata.ReadFile(ps.assets, name)
	if err != nil {
		return nil, err
	}
	program, err := vm.Compile(name, source, entryNames())
	if err != nil {
		return nil, err
	}
	ps.compiled[name] = program
	warnOfMisspeltEntries(ps.logger, name, program)
	return program, nil
}
