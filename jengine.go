package jengine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"time"

	pack "github.com/jengine-go/jengine/package"
)

// Engine runs a game. It belongs to one goroutine; others reach it through [Engine.Post].
// Any number of engines can run in one process.
type Engine struct {
	host *pack.Host
}

// New makes an engine. It reads the project, installs the packages and checks the first scene,
// which starts on the first frame.
func New(opts ...Option) (*Engine, error) {
	return newEngine(opts)
}

// newEngine makes an engine of a game. The options in own are for this engine alone, and not for those that it goes on to make.
func newEngine(game []Option, own ...Option) (*Engine, error) {
	o := options{core: Core()}
	for _, opt := range slices.Concat(game, own) {
		opt(&o)
	}
	project, err := readProject(o.project)
	if err != nil {
		return nil, err
	}
	if o.config.Assets != nil {
		project.assets = o.config.Assets
	}
	if o.watched != "" {
		if _, err := os.Stat(o.watched); err != nil {
			return nil, fmt.Errorf("the assets folder cannot be watched: %w (run the game from the folder that holds it)", err)
		}
		project.assets = os.DirFS(o.watched)
	}
	config := project.configure(o.config)
	var plugins []pack.Package
	if o.listPlugins == nil {
		project.warnOfPlugins(cmp.Or(config.Logger, slog.Default()))
	} else {
		plugins, err = o.listPlugins(project)
	}
	if err != nil {
		return nil, err
	}
	config.Packages = slices.Concat(project.enabled(o.core), project.usable(o.packages), plugins)
	if err := project.checkLinked(slices.Concat(o.core, o.packages)); err != nil {
		return nil, err
	}
	host, err := pack.NewHost(config)
	if err != nil {
		return nil, project.locateSetting(err)
	}
	pack.Provide(host, Factory(game...))
	err = addScenes(host, &o, project)
	if err == nil && o.watched != "" && !o.isLaunched {
		err = reloadOnSave(host, o.watched)
	}
	if err != nil {
		host.Close()
		return nil, err
	}
	return &Engine{host}, nil
}

// addScenes registers the scenes that are written in Go, and asks for the first scene.
func addScenes(host *pack.Host, o *options, project *project) error {
	first := project.Engine.StartScene
	for _, scene := range o.scenes {
		host.AddScene(scene.name, scene.enter)
		first = cmp.Or(first, scene.name)
	}
	first = cmp.Or(o.startScene, first, project.defaultScene())
	if first == "" || o.isLaunched && o.startScene == "" {
		return nil
	}
	err := host.Go(first)
	if o.startScene == "" && first == project.Engine.StartScene && errors.Is(err, fs.ErrNotExist) {
		return project.Locate(err, "settings", "start_scene")
	}
	return err
}

// Host returns the engine's handle, through which Go code reaches the world and every package.
func (e *Engine) Host() *pack.Host { return e.host }

// Step runs one frame of dt seconds. Errors in it are logged and the game goes on; [pack.Host.Err] keeps them.
func (e *Engine) Step(dt float64) { e.host.Step(dt) }

// Post runs fn on the engine's goroutine before the next frame. It may be called from any goroutine.
func (e *Engine) Post(fn func()) { e.host.Post(fn) }

// Close ends the scene and runs the packages' cleanups, last first. It may be called twice.
func (e *Engine) Close() { e.host.Close() }

// Run runs frames until the game quits, its window closes or ctx ends, and then closes the engine.
// With a window, call it from the main goroutine. With none, it keeps real time at 60 frames a second.
// The error says why the game could not start or be shown; an ended ctx is not one.
func (e *Engine) Run(ctx context.Context) error {
	defer e.Close()
	return e.drive(ctx, pack.Get[pack.Driver](e.host), func(dt float64) bool {
		e.Step(dt)
		return !e.host.Quitting()
	})
}

// drive runs step under a driver, or in real time if that is nil.
func (e *Engine) drive(ctx context.Context, driver pack.Driver, step func(float64) bool) error {
	if driver == nil {
		driver = realTime{}
	}
	if err := driver.Drive(ctx, step); err != nil {
		return err
	}
	return e.host.LoadErr()
}

// realTime is the driver of an engine that has no window.
type realTime struct{}

func (realTime) Drive(ctx context.Context, step func(float64) bool) error {
	ticker := time.NewTicker(time.Second / 60)
	defer ticker.Stop()
	last := time.Now()
	dt := pack.FixedStep
	for ctx.Err() == nil && step(dt) {
		select {
		case <-ctx.Done():
		case now := <-ticker.C:
			dt = now.Sub(last).Seconds()
			last = now
		}
	}
	return nil
}
