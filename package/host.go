package pack

import (
	"cmp"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"slices"

	"github.com/mitchellh/mapstructure"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script"
)

// The size of the screen, in game pixels, for a game that states none.
const defaultWidth, defaultHeight = 640, 360

// corePackage is the package name under which the host registers its own components and commands.
const corePackage = "jengine"

// Config is what a host is made from. The root package fills it from its options; a test can do so itself.
type Config struct {
	Packages      []Package
	Scripts       []script.Backend
	ScriptOptions []script.Option
	Assets        fs.FS // the project's assets folder, or nil
	Name          string
	GameVersion   string // the setting "game_version" if empty
	Width, Height int    // of the screen, 640 by 360 if zero
	Seed          uint64
	Settings      map[string]any // the project's settings, as plain data, for [Setting]
	// LocateSetting, if it is not nil, starts an error about a setting with its file and line. The error's path, as
	// script/plaindata has it, begins with "settings".
	LocateSetting func(error) error
	Logger        *slog.Logger // slog.Default if nil
	Output        io.Writer    // for scripts' print; standard output if nil
	// DecodeHooks see what is decoded into components, bags, settings and the arguments of commands: see [script.WithDecodeHooks].
	DecodeHooks []mapstructure.DecodeHookFunc
}

// Host is a handle on a running engine: its world, its frame and all that packages have registered.
// It also says who owns the listeners made through it (see the package comment).
// Only [Host.Post] may be called from another goroutine.
type Host struct {
	_ struct{} `keep:"handle"`
	*engine
	owner    owner
	pkg      string // the package that the handle was first given to
	givesWay bool   // see GivingWay
}

// NewHost orders and installs the packages, and opens the script backends.
func NewHost(config Config) (*Host, error) {
	early, late, err := splitPackages(config.Packages, config.Settings[pluginsSetting] != nil)
	if err != nil {
		return nil, err
	}
	if err := projectfile.CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	config.Width = cmp.Or(config.Width, defaultWidth)
	config.Height = cmp.Or(config.Height, defaultHeight)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Output = cmp.Or[io.Writer](config.Output, os.Stdout)

	e := newEngine(config)
	h := e.packageHandle(corePackage)
	h.registerScriptComponent()
	registerCoreCommands(h)
	KeepComponent[bagNumberKeys](h, "bag number keys")
	if err := h.install(early, late); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

// Close ends the scene, destroys every entity, and runs the cleanups, last first. It may be called twice.
// Called inside a frame, it takes effect as that frame ends.
func (h *Host) Close() {
	h.quit = true
	if h.clock.isInFrame() {
		h.closeAfterFrame = true
		return
	}
	if h.closed {
		return
	}
	h.closed = true
	h.scenes.close()
	h.posted.close()
	h.loads.cancel()
	h.async.cancelAll()
	h.listeners.engineScope().end()
	h.programs.close()
}

// World returns the entities and their components.
func (h *Host) World() *ecs.World { return h.world }

// Registry returns every command and query, to call from Go or to describe.
func (h *Host) Registry() *script.Registry { return h.registry }

// Commands starts a group of script commands for this package. Register them in Install.
func (h *Host) Commands() *script.Group {
	if !h.installing {
		h.failRegistration("commands can be registered only in Install")
	}
	group := h.registry.Package(h.pkg)
	if h.givesWay {
		return group.GivingWay()
	}
	return group
}

// Packages describes the installed packages, in install order.
func (h *Host) Packages() []Meta { return slices.Clone(h.packages) }

// Output returns where scripts' print goes.
func (h *Host) Output() io.Writer { return h.output }

// GameName returns the game's name, which may be empty.
func (h *Host) GameName() string { return h.config.Name }

// GameVersion returns the game's own version, which may be empty. It is known from [Init] on. A server refuses a client that has another.
func (h *Host) GameVersion() string { return cmp.Or(h.config.GameVersion, h.versionSetting) }

// Size returns the size of the screen in game pixels. A window scales it to fit.
func (h *Host) Size() Vec { return Vec{float64(h.config.Width), float64(h.config.Height)} }

// Logger returns the engine's logger.
func (h *Host) Logger() *slog.Logger { return h.config.Logger }
