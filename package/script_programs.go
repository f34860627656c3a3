package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// programs holds the VM of each language, and compiles each script file once.
type programs struct {
	assets fs.FS
	logger *slog.Logger

	vms          []script.VM
	byExtension  map[string]script.VM
	compiled     map[string]script.Program // by clean path
	packageFiles map[string]bool           // the clean paths of the packages that are scripts
	bound        boundNames
}

func newPrograms(assets fs.FS, logger *slog.Logger) *programs {
	return &programs{
		assets:       assets,
		logger:       logger,
		byExtension:  map[string]script.VM{},
		compiled:     map[string]script.Program{},
		packageFiles: map[string]bool{},
		bound:        boundNames{},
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
	program, source, err := ps.compileFile(name, entryNames())
	if err != nil {
		return nil, err
	}
	ps.compiled[name] = program
	warnOfMisspeltEntries(ps.logger, name, program)
	if ps.packageFiles[name] || definedEntry(program) == "" && looksLikePackage(source) {
		ps.logger.Warn(name + ": an entity's script is not installed as a package, and what it returns is dropped: " +
			"list a package in settings.plugins, and give the entity one of its components")
	}
	return program, nil
}

// entryOf returns an entry that a file defines, such as update, unless it looks like a package too. It runs nothing. For a file
// that does not compile it returns "", and leaves the error to whoever runs that.
func (ps *programs) entryOf(name string) string {
	program, source, err := ps.compileFile(name, nil)
	if err != nil || looksLikePackage(source) {
		return ""
	}
	return definedEntry(program)
}

// compilePackage reads and compiles the file of a package.
func (ps *programs) compilePackage(name string) (script.Program, error) {
	ps.packageFiles[name] = true
	program, _, err := ps.compileFile(name, nil)
	return program, err
}

// compileFile reads and compiles a file, and does not keep the program.
func (ps *programs) compileFile(name string, entries []string) (program script.Program, source []byte, err error) {
	vm := ps.vmFor(name)
	if vm == nil {
		return nil, nil, fmt.Errorf("%s: no backend runs %q files: pass one to jengine.WithScripts, such as lua.New() or js.New()",
			name, extensionOf(name))
	}
	source, err = plaindata.ReadFile(ps.assets, name)
	if err != nil {
		return nil, nil, err
	}
	program, err = vm.Compile(name, source, entries)
	return program, source, err
}

// noteBound records what the VMs were opened with.
func (ps *programs) noteBound(registry *script.Registry) {
	_, _, _ = ps.bound.takeNew(registry) // the backends have bound it, and logged what they were refused
}

// bindNew gives the open VMs what has been registered since they last heard.
func (ps *programs) bindNew(registry *script.Registry) error {
	functions, namespaces, refused := ps.bound.takeNew(registry)
	for _, err := range refused {
		ps.logger.Warn(err.Error())
	}
	for _, vm := range ps.vms {
		binder, canBind := vm.(script.LateBinder)
		if !canBind {
			return fmt.Errorf("the script backend %T cannot be used with packages that are scripts", vm)
		}
		if err := binder.Bind(functions, namespaces); err != nil {
			return err
		}
	}
	return nil
}

// boundNames is the set of a registry's names that the VMs have. Each is told apart by its package, since one may give way
// to another of the same name.
type boundNames map[[2]string]bool

// takeNew returns what a registry has that the set lacks, and adds it.
func (bound boundNames) takeNew(registry *script.Registry) (functions []*script.GoFunc, namespaces []script.Namespace, refused []error) {
	isOld := func(pkg, name string) bool {
		old := bound[[2]string{pkg, name}]
		bound[[2]string{pkg, name}] = true
		return old
	}
	functions = slices.DeleteFunc(registry.GoFuncs(), func(f *script.GoFunc) bool { return isOld(f.Package, f.Name) })
	namespaces, refused = registry.Namespaces()
	namespaces = slices.DeleteFunc(namespaces, func(n script.Namespace) bool { return isOld(n.Package, n.Name) })
	refused = slices.DeleteFunc(refused, func(err error) bool { return isOld("", err.Error()) })
	return functions, namespaces, refused
}

// newHostedInstance returns an instance that the engine can reach into. old, whose state it then shares, may be nil.
func newHostedInstance(file string, program script.Program, old script.Instance) (script.HostedInstance, error) {
	var instance script.Instance
	if old == nil {
		instance = program.NewInstance()
	} else {
		instance = program.Successor(old)
	}
	hosted, ok := instance.(script.HostedInstance)
	if !ok {
		instance.Close()
		return nil, fmt.Errorf("%s: its backend cannot run a package", file)
	}
	return hosted, nil
}
