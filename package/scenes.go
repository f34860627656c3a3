package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxSpawnedWhileLeaving bounds entities that multiply as they are destroyed at the end of a scene.
const maxSpawnedWhileLeaving = 10_000

// scenes knows the current scene and the next, and carries out the switch.
type scenes struct {
	world        *ecs.World
	assets       fs.FS         `keep:"-"`
	clock        *clock        `keep:"-"`
	pauseWarning *pauseWarning `keep:"-"`
	reporter     *reporter     `keep:"-"`
	listeners    *listeners    `keep:"-"`
	entities     *entities     `keep:"-"`
	builder      *builder      `keep:"-"`
	prefabs      *prefabs      `keep:"-"`

	inGo  map[string]func(*Host) error
	name  string // the current scene's; empty before the first
	args  sceneArgs
	scope *scope
	next  *nextScene // nil unless a switch has been asked for

	transition TransitionState
}

// nextScene is a scene that has been found and checked, and waits to be entered.
type nextScene struct {
	name    string
	file    string // empty for a scene in Go
	args    sceneArgs
	options GoOptions
	enter   func(*Host) error
}

// sceneArgs is the value that a scene is entered with.
type sceneArgs struct {
	value any
	keys  *plaindata.NumberKeys // of value, if a script gave it
}

func newScenes(world *ecs.World, config Config, c *clock, r *reporter, ls *listeners, es *entities, b *builder, ps *prefabs) *scenes {
	return &scenes{
		world: world, assets: config.Assets, clock: c, reporter: r, listeners: ls, entities: es, builder: b, prefabs: ps,
		pauseWarning: &pauseWarning{logger: config.Logger},
		inGo:         map[string]func(*Host) error{},
		scope:        &scope{},
	}
}

func (s *scenes) currentName() string    { return s.name }
func (s *scenes) currentArgs() sceneArgs { return s.args }
func (s *scenes) currentScope() *scope   { return s.scope }

// names returns the current scene's name, and the next one's if a switch has been asked for.
func (s *scenes) names() []string {
	if s.next == nil {
		return []string{s.name}
	}
	return []string{s.name, s.next.name}
}

func (s *scenes) add(name string, enter func(*Host) error) error {
	if _, taken := s.inGo[name]; taken || name == "" {
		return fmt.Errorf("the scene name %q is empty or taken", name)
	}
	s.inGo[name] = enter
	return nil
}

// askFor makes a scene the next one.
func (s *scenes) askFor(name string, args sceneArgs, options GoOptions) error {
	if err := options.check(); err != nil {
		return err
	}
	next, err := s.find(name)
	if err != nil {
		return err
	}
	next.args = args
	next.options = options
	s.next = next
	return nil
}

// find returns the Go scene of a name, or else reads its file.
func (s *scenes) find(name string) (*nextScene, error) {
	if enter, ok := s.inGo[name]; ok {
		return &nextScene{name: name, enter: enter}, nil
	}
	path := projectfile.SceneFile(name)
	file, err := readEntityFile(s.assets, path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("unknown scene %q: %s: %w%s", name, path, fs.ErrNotExist, plaindata.Hint(path, s.knownNames()))
	}
	if err != nil {
		return nil, err
	}
	plan, err := s.prefabs.planScene(file)
	if err != nil {
		return nil, err
	}
	enter := func(*Host) error { return s.builder.enterScene(plan) }
	return &nextScene{name: name, file: path, enter: enter}, nil
}

// checkSaved reads a file that has been saved, if it is a scene, so that a mistake shows before the scene is next entered.
func (s *scenes) checkSaved(file string) error {
	if extensionOf(file) != ".scene" {
		return nil
	}
	_, err := s.find(file)
	return err
}

// knownNames lists the scenes that a wrong name may have been meant for.
func (s *scenes) knownNames() []string {
	names := slices.Collect(maps.Keys(s.inGo))
	if s.assets != nil {
		files, _ := fs.Glob(s.assets, "scenes/*.scene") // only a bad pattern fails
		names = append(names, files...)
	}
	return names
}

// switchIfAsked leaves the current scene and enters the next, if there is one and no transition holds it back.
// dt is the frame's real seconds, and handleFor makes the new scene's handle.
func (s *scenes) switchIfAsked(dt float64, handleFor func(owner) *Host) {
	wait := s.moveTransition(dt)
	next := s.next
	if next == nil || wait {
		return
	}
	s.next = nil
	if s.name != "" { // the first scene takes over the scope that ForScene gave out before it
		s.leave(true)
		s.scope = &scope{}
	}
	if next.options.ResetTime { // after the old scene's last callbacks, and before the new one's first
		s.clock.setPaused(false)
		s.clock.setScale(1)
	}
	wasStopped := s.clock.isStopped()
	s.reporter.report(s.enter(next, handleFor))
	if wasStopped && s.clock.isStopped() {
		s.pauseWarning.give(next.name)
	}
}

// pauseWarning tells a game's author, once, why a new scene does not move.
type pauseWarning struct {
	logger *slog.Logger
	given  bool
}

func (w *pauseWarning) give(scene string) {
	if w.given {
		return
	}
	w.given = true
	w.logger.Warn(fmt.Sprintf("the scene %q was entered with game time stopped, by a pause or a time scale of 0, and it stays "+
		"stopped: to start it, switch with the option reset_time, as in Scene.go(name, args, options) or h.GoWithOptions", scene))
}

// enter makes a scene the current one, and runs its function.
func (s *scenes) enter(next *nextScene, handleFor func(owner) *Host) error {
	s.name, s.args = next.name, next.args
	emitHook(s.listeners, SceneEnter, 0, next.name)
	scene := owner{s.scope, "scene " + next.name}
	err := s.reporter.catch(func() error { return next.enter(handleFor(scene)) })
	if err == nil {
		return nil
	}
	namesFile := next.file != "" && strings.HasPrefix(err.Error(), next.file+":")
	if namesFile {
		return err
	}
	return fmt.Errorf("%s: %w", scene.label, err)
}

// close leaves the current scene for good, persistent entities and all.
func (s *scenes) close() { s.leave(false) }

// leave ends the scene's listeners and destroys its entities.
//
// What is spawned as something is destroyed, an explosion say, must go too, so it takes rounds. Each round counts as one
// level of spawning deeper, so the last can spawn nothing and leaves nothing.
func (s *scenes) leave(keepPersistent bool) {
	if s.name != "" {
		emitHook(s.listeners, SceneLeave, 0, s.name)
	}
	s.scope.end()
	mostInARound := 2*s.world.Len() + maxSpawnedWhileLeaving
	for round := range maxSpawnDepth + 1 {
		leaving := s.world.Entities()
		if keepPersistent {
			leaving = slices.DeleteFunc(leaving, s.keepIfPersistent)
		}
		if len(leaving) == 0 {
			return
		}
		depth := round
		if len(leaving) > mostInARound {
			depth = maxSpawnDepth
		}
		s.builder.atDepth(depth, func() {
			for _, e := range leaving {
				s.world.Destroy(e)
			}
		})
	}
}

// keepIfPersistent reports whether an entity stays for the next scene. If it stays and its parent does not, it is taken
// from under that parent.
func (s *scenes) keepIfPersistent(e ecs.Entity) bool {
	if s.entities.hasPersistentAncestor(e) {
		return true
	}
	if !s.entities.isPersistent(e) {
		return false
	}
	if s.entities.parent(e) != 0 {
		emitHook(s.listeners, Orphaned, e, e)
		if s.world.Alive(e) { // a listener may have destroyed it
			s.reporter.report(s.entities.setParent(e, 0))
		}
	}
	return true
}
