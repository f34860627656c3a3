package jengine

import (
	"io"
	"io/fs"
	"log/slog"
	"slices"

	"github.com/mitchellh/mapstructure"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// Option sets up an [Engine]. Options win over the project file.
type Option func(*options)

type options struct {
	config         pack.Config
	project        fs.FS
	core, packages []pack.Package
	scenes         []goScene
	startScene     string
	isLaunched     bool   // by a Factory, which alone says what the first scene is
	watched        string // the assets folder on disk, if its files are reloaded

	// Only WithScripts sets these two, so a game with no scripts links neither the reader of TOML nor the writer of profiles.
	listPlugins  func(*project) ([]pack.Package, error)
	startProfile func(io.Writer) (scriptProfile, error)
}

type goScene struct {
	name  string
	enter func(*pack.Host) error
}

// WithProject gives the engine its files: an optional project.jengine and an assets folder.
// They may sit in one folder below the root, as an embed.FS often has them.
func WithProject(files fs.FS) Option { return func(o *options) { o.project = files } }

// WithAssets gives the engine an assets folder, in place of the project's or with no project at all.
func WithAssets(files fs.FS) Option { return func(o *options) { o.config.Assets = files } }

// WithScripts adds script languages, such as lua.New() and js.New().
func WithScripts(backends ...script.Backend) Option {
	return func(o *options) {
		o.config.Scripts = append(o.config.Scripts, backends...)
		o.listPlugins = (*project).resolvedPlugins
		o.startProfile = startScriptProfile
	}
}

// WithScriptOptions passes options to every script VM, after the engine's own.
func WithScriptOptions(opts ...script.Option) Option {
	return func(o *options) { o.config.ScriptOptions = append(o.config.ScriptOptions, opts...) }
}

// WithDecodeHooks passes what files and scripts give to components, bags, settings and commands through mapstructure hooks,
// as [script.WithDecodeHooks] describes. Every command then decodes its arguments by reflection, which is slower.
func WithDecodeHooks(hooks ...mapstructure.DecodeHookFunc) Option {
	return func(o *options) { o.config.DecodeHooks = append(o.config.DecodeHooks, hooks...) }
}

// WithPackages adds packages, which are installed after the built-ins.
func WithPackages(packages ...pack.Package) Option {
	return func(o *options) { o.packages = append(o.packages, packages...) }
}

// WithCore replaces the list of built-ins. A package of the same name can stand in for one that is left out.
func WithCore(packages ...pack.Package) Option { return func(o *options) { o.core = packages } }

// WithoutCore leaves out the built-ins with these names, such as "jengine-physics", and keeps the rest.
func WithoutCore(names ...string) Option {
	return func(o *options) {
		o.core = slices.DeleteFunc(slices.Clone(o.core), func(p pack.Package) bool { return slices.Contains(names, p.Meta().Name) })
	}
}

// WithScene adds a scene written in Go. The first one starts the game, unless another start is named.
func WithScene(name string, enter func(h *pack.Host) error) Option {
	return func(o *options) { o.scenes = append(o.scenes, goScene{name, enter}) }
}

// WithStartScene names the first scene.
func WithStartScene(name string) Option { return func(o *options) { o.startScene = name } }

// WithName names the game, for its window and for the folder that holds its saves.
func WithName(name string) Option { return func(o *options) { o.config.Name = name } }

// WithGameVersion gives the game a version of its own, in place of the setting "game_version". A server refuses a client that
// has another.
func WithGameVersion(version string) Option {
	return func(o *options) { o.config.GameVersion = version }
}

// WithSize sets the size of the screen in game pixels. The default is 640 by 360.
func WithSize(width, height int) Option {
	return func(o *options) { o.config.Width, o.config.Height = width, height }
}

// WithSeed sets the seed of all the engine's random numbers. The default is 0, so runs repeat.
func WithSeed(seed uint64) Option { return func(o *options) { o.config.Seed = seed } }

// WithLogger sends the engine's reports to log instead of the default logger.
func WithLogger(log *slog.Logger) Option { return func(o *options) { o.config.Logger = log } }

// WithOutput sends scripts' print to w instead of standard output.
func WithOutput(w io.Writer) Option { return func(o *options) { o.config.Output = w } }
