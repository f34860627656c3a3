package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxOffspring bounds entities that multiply as they are destroyed at the end of a scene.
const maxOffspring = 10_000

type scenes struct {
	sceneFuncs map[string]func(*Host) error
	prefabs    map[string]*blueprint
	scene      visit
	next       *visit
	sceneScope *scope
}

// visit is one stay in a scene.
type visit struct {
	name  string
	file  string // empty for a scene in Go
	args  any
	enter func(*Host) error
}

func (h *Host) initScenes() {
	h.sceneFuncs, h.prefabs, h.sceneScope = map[string]func(*Host) error{}, map[string]*blueprint{}, &scope{}
}

// AddScene names a scene that is written in Go. enter gets a handle that belongs to the scene.
func (h *Host) AddScene(name string, enter func(h *Host) error) {
	if _, taken := h.sceneFuncs[name]; taken || name == "" {
		h.fault("the scene name %q is empty or taken", name)
		return
	}
	h.sceneFuncs[name] = enter
}

// Scene returns the name that the current scene was entered by, or "" before the first.
func (h *Host) Scene() string { return h.scene.name }

// Go switches scene at the start of the next frame. name is a Go scene's, or a file: "scenes/main.scene",
// or just "main". A file is read and checked now, so on an error the current scene goes on.
func (h *Host) Go(name string) error { return GoWith[any](h, name, nil) }

// GoWith is [Host.Go] with a value that the new scene can read through [SceneArgs], or Scene.args in a script.
func GoWith[A any](h *Host, name string, args A) error {
	next, err := h.findScene(name)
	if err == nil {
		h.next, next.args = next, args
	}
	return err
}

// SceneArgs returns the value that the current scene was entered with, or the zero A if there was none.
// A script's value, or one of another Go type, is decoded strictly.
func SceneArgs[A any](h *Host) (args A, err error) {
	if same, ok := h.scene.args.(A); ok || h.scene.args == nil {
		return same, nil
	}
	data, err := codec.Encode(h.scene.args)
	if err == nil {
		err = codec.Decode(data, &args)
	}
	if err != nil {
		return args, fmt.Errorf("the scene's arguments: %w", err)
	}
	return args, nil
}

func (h *Host) findScene(name string) (*visit, error) {
	if enter, ok := h.sceneFuncs[name]; ok {
		return &visit{name: name, enter: enter}, nil
	}
	file := projectfile.SceneFile(name)
	opened, fields, err := h.open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("unknown scene %q: %s: %w%s", name, file, fs.ErrNotExist, plaindata.Hint(file, h.sceneNames()))
	} else if err != nil {
		return nil, err
	}
	plan, err := planner{host: h, file: opened}.scene(fields)
	if err != nil {
		return nil, err
	}
	return &visit{name: name, file: file, enter: func(h *Host) error {
		return h.construct(func() {
			for _, entity := range plan.children {
				h.raise(entity, 0)
			}
		})
	}}, nil
}

func (h *Host) sceneNames() []string {
	names := slices.Collect(maps.Keys(h.sceneFuncs))
	if h.Assets() != nil {
		files, _ := fs.Glob(h.Assets(), "scenes/*.scene")
		names = append(names, files...)
	}
	return names
}

func (h *Host) switchScene() {
	next := h.next
	if next == nil {
		return
	}
	h.next = nil
	if h.scene.name != "" {
		h.leaveScene(true)
		h.sceneScope = &scope{}
	}
	h.scene = visit{name: next.name, args: next.args} // without enter, which holds the whole parsed file
	SceneEnter.Emit(h, next.name)
	own := &Host{h.engine, h.sceneScope, "scene " + next.name, h.self.pkg}
	err := h.attempt(func() error { return next.enter(own) })
	if err != nil && (next.file == "" || !strings.HasPrefix(err.Error(), next.file+":")) {
		err = fmt.Errorf("%s: %w", own.label, err)
	}
	h.Report(err)
}

func (h *Host) leaveScene(keepPersistent bool) {
	if h.scene.name != "" {
		SceneLeave.Emit(h, h.scene.name)
	}
	h.endScope(h.sceneScope)
	// What is spawned as something is destroyed, an explosion say, must go too.
	// Each round counts as a level of spawning, so the last can make nothing.
	defer func(depth int) { h.spawnDepth = depth }(h.spawnDepth)
	limit := 2*h.world.Len() + maxOffspring
	for round := range maxSpawnDepth + 1 {
		doomed := h.world.Entities()
		if keepPersistent {
			doomed = slices.DeleteFunc(doomed, h.rescuePersistent)
		}
		if len(doomed) == 0 {
			return
		}
		if h.spawnDepth = round; len(doomed) > limit {
			h.spawnDepth = maxSpawnDepth
		}
		for _, e := range doomed {
			h.Destroy(e)
		}
	}
}

// rescuePersistent reports whether an entity stays, and frees one that does from a parent that does not.
func (h *Host) rescuePersistent(e ecs.Entity) bool {
	for above := h.Parent(e); above != 0; above = h.Parent(above) {
		if h.Persistent(above) {
			return true
		}
	}
	if !h.Persistent(e) {
		return false
	}
	if h.Parent(e) != 0 {
		if Orphaned.EmitTo(h, e, e); h.world.Alive(e) {
			h.Report(h.SetParent(e, 0))
		}
	}
	return true
}
