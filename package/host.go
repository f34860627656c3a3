package pack

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script"
)

// Config is what a host is made from. The root package fills it from its options; a test can do so itself.
type Config struct {
	Packages      []Package
	Scripts       []script.Backend
	ScriptOptions []script.Option
	Assets        fs.FS // the project's assets folder, or nil
	Name          string
	Width, Height int // of the screen, 640 by 360 if zero
	Seed          uint64
	Settings      map[string]any // the project's settings, as plain data, for [Setting]
	Logger        *slog.Logger   // slog.Default if nil
	Output        io.Writer      // for scripts' print; standard output if nil
}

// Host is a handle on a running engine: its world, its frame and all that packages have registered.
// It also says who owns the listeners made through it (see the package comment).
// Only [Host.Post] may be called from another goroutine.
type Host struct {
	*engine
	owner *scope
	label string // "package x" or "scene y", for reports
	pkg   string
}

// engine is the state that all handles share.
type engine struct {
	config   Config
	packages []Meta
	world    *ecs.World
	registry *script.Registry
	rand     *rand.Rand
	tail     *logTail
	self     *Host // the handle for the host's own work

	installing bool
	closing    bool // at the end of this frame
	closed     bool
	faults     []error // in installing

	resources map[reflect.Type]resource
	claimed   []string // settings that a package has asked for
	tables    map[string]*table

	listeners
	clock
	reports
	loads
	entities
	components
	bags
	scenes
	scripts
}

// NewHost orders and installs the packages, and opens the script backends.
func NewHost(config Config) (*Host, error) {
	packages, err := order(config.Packages)
	if err != nil {
		return nil, err
	}
	if err := projectfile.CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	config.Width, config.Height = cmp.Or(config.Width, 640), cmp.Or(config.Height, 360)
	tail := &logTail{}
	config.Logger = slog.New(tailing{cmp.Or(config.Logger, slog.Default()).Handler(), tail})
	config.Output = cmp.Or[io.Writer](config.Output, os.Stdout)
	e := &engine{
		config: config, world: ecs.NewWorld(), registry: script.NewRegistry(), installing: true,
		resources: map[reflect.Type]resource{}, tables: map[string]*table{}, tail: tail,
	}
	h := &Host{engine: e, owner: &scope{}, label: "package jengine", pkg: "jengine"}
	e.self, e.rand, e.timeScale = h, h.NewRand(""), 1
	h.initListeners()
	h.initLoads()
	h.initEntities()
	h.initScenes()
	h.initScripts()
	h.registerCore()
	if err := h.install(packages); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *Host) install(packages []Package) error {
	for _, p := range packages {
		h.packages = append(h.packages, p.Meta())
	}
	for i, p := range packages {
		name := h.packages[i].Name
		own := &Host{h.engine, h.owner, "package " + name, name}
		if err := h.attempt(func() error { return p.Install(own) }); err != nil {
			return fmt.Errorf("package %s: %w", name, err)
		}
	}
	h.installing = false
	if err := errors.Join(errors.Join(h.faults...), h.registry.Err()); err != nil {
		return err
	}
	if err := h.openScripts(); err != nil {
		return err
	}
	h.warnOfUnclaimedSettings()
	Init.Emit(h, struct{}{})
	return nil
}

// fault records a mistake in registering. While packages install it fails NewHost; later it is reported.
func (h *Host) fault(format string, args ...any) {
	err := fmt.Errorf("%s: %w", h.label, fmt.Errorf(format, args...))
	if h.installing {
		h.faults = append(h.faults, err)
	} else {
		h.Report(err)
	}
}

// Close ends the scene, destroys every entity, and runs the cleanups, last first. It may be called twice.
// Called inside a frame, it takes effect as that frame ends.
func (h *Host) Close() {
	if h.inFrame {
		h.closing, h.quit = true, true
	}
	if h.closed || h.inFrame {
		return
	}
	h.closed, h.quit = true, true
	h.leaveScene(false)
	h.stopLoads()
	h.endScope(h.self.owner)
	for _, vm := range h.vms {
		vm.Close()
	}
}

// World returns the entities and their components.
func (h *Host) World() *ecs.World { return h.world }

// Registry returns every command and query, to call from Go or to describe.
func (h *Host) Registry() *script.Registry { return h.registry }

// Commands starts a group of script commands for this package. Register them in Install.
func (h *Host) Commands() *script.Group {
	if !h.installing {
		h.fault("commands can be registered only in Install")
	}
	return h.registry.Package(h.pkg)
}

// Packages describes the installed packages, in install order.
func (h *Host) Packages() []Meta { return slices.Clone(h.packages) }

// GameName returns the game's name, which may be empty.
func (h *Host) GameName() string { return h.config.Name }

// Size returns the size of the screen in game pixels. A window scales it to fit.
func (h *Host) Size() Vec { return Vec{float64(h.config.Width), float64(h.config.Height)} }

// Logger returns the engine's logger.
func (h *Host) Logger() *slog.Logger { return h.config.Logger }

// Seed returns the seed that all the engine's random numbers follow from.
func (h *Host) Seed() uint64 { return h.config.Seed }

// Rand returns the game's random numbers, which scripts share.
func (h *Host) Rand() *rand.Rand { return h.rand }

// NewRand returns random numbers of their own, which follow from the seed and a name. Use it for effects,
// so that drawing more sparks does not change the game's dice.
func (h *Host) NewRand(name string) *rand.Rand {
	stream := fnv.New64a()
	_, _ = io.WriteString(stream, name)
	return rand.New(rand.NewPCG(h.config.Seed, stream.Sum64()))
}
