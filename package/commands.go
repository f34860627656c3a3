package pack

import (
	"errors"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
)

// registerCoreCommands registers the script calls that every engine has, whatever its packages.
func registerCoreCommands(h *Host) {
	group := h.Commands()
	entity := group.Namespace("Entity", "entity_")
	registerEntityCommands(h, entity)
	registerComponentCommands(h, entity)
	registerTreeCommands(h, entity)
	registerSceneCommands(h, group.Namespace("Scene", "scene_"))
	registerGameCommands(h, group.Namespace("Game", "game_"))
	registerDiceCommands(h, group.GivingWay().Namespace("Game", "game_"))
	script.Query2(group.Namespace("Data", "data_"), "get(table, id?)", "A data table's rows, or the row with an id.",
		func(table string, id any) (any, error) {
			h.tables.noteReader(table, h.scripts.runningTopLevel())
			return h.tables.lookUp(table, id)
		})
}

// orNothing gives scripts nil for no entity.
func orNothing(e ecs.Entity) (*ecs.Entity, error) {
	if e == 0 {
		return nil, nil
	}
	return &e, nil
}

// onLiving turns a change that ignores dead entities into a command that refuses them.
func onLiving[T any](h *Host, change func(ecs.Entity, T)) func(ecs.Entity, T) error {
	return func(e ecs.Entity, value T) error {
		change(e, value)
		return h.Check(e)
	}
}

func registerEntityCommands(h *Host, group *script.Group) {
	script.Query1(group, "spawn(def)", "Makes an entity, from a definition as in a scene file or from a prefab's path.",
		func(def script.Value) (ecs.Entity, error) { return h.spawnData(def.Plain(), def.Keys, nil) })
	script.Command1(group, "destroy(e)", "Destroys an entity and its children, if it exists.",
		func(e ecs.Entity) error {
			h.Destroy(e)
			return nil
		})
	script.Query1(group, "exists(e?)", "Whether an entity is alive.",
		func(e ecs.Entity) (bool, error) { return h.world.Alive(e), nil })
	script.Query1(group, "find_by_name(name)", "The oldest entity with a name, if any.",
		func(name string) (*ecs.Entity, error) { return orNothing(h.Find(name)) })
	script.Query1(group, "find_all(tag)", "The entities with a tag, oldest first.",
		func(tag string) ([]ecs.Entity, error) { return h.Tagged(tag), nil })
	script.Query1(group, "name(e)", "An entity's name, or an empty string.",
		func(e ecs.Entity) (string, error) { return h.Name(e), nil })
	script.Command2(group, "set_name(e, name)", "Names an entity.", onLiving(h, h.SetName))
	script.Query2(group, "has_tag(e, tag)", "Whether an entity has a tag.",
		func(e ecs.Entity, tag string) (bool, error) { return h.HasTag(e, tag), nil })
	script.Command2(group, "add_tag(e, tag)", "Tags an entity.", onLiving(h, h.AddTag))
	script.Command2(group, "remove_tag(e, tag)", "Takes a tag off an entity.", onLiving(h, h.RemoveTag))
	script.Command2(group, "set_persistent(e, on)", "Says whether an entity stays when the scene changes.",
		onLiving(h, h.SetPersistent))
}

func registerComponentCommands(h *Host, group *script.Group) {
	script.Query3(group, "get(e, key, field?)", `A copy of a component, or of one field such as "position.x".`,
		h.components.readForScript)
	script.Command4(group, "set(e, key, field, value)", "Writes one field of a component.",
		func(e ecs.Entity, key, field string, value script.Value) error {
			return h.components.write(e, key, field, value.Plain(), value.Keys)
		})
	script.Command3(group, "add(e, key, fields?)", "Adds a component, in place of any of that key.", h.builder.addComponent)
	script.Query2(group, "has(e, key)", "Whether an entity has a component.", h.components.has)
	script.Command2(group, "remove(e, key)", "Takes a component off an entity.", h.components.remove)
	script.Query3(group, "get_custom(e, bag, field?)", "A copy of a bag, or of one of its fields.",
		func(e ecs.Entity, bag, field string) (any, error) {
			data, err := h.bags.read(e, bag, field)
			return withKeys(data, h.bags.numberKeys(e, bag, field, data)), err
		})
	script.Command4(group, "set_custom(e, bag, field, value)", "Writes one field of a bag.",
		func(e ecs.Entity, bag, field string, value script.Value) error {
			return h.bags.write(e, bag, field, value.Plain(), value.Keys)
		})
}

func registerTreeCommands(h *Host, group *script.Group) {
	script.Query1(group, "parent(e)", "An entity's parent, if any.",
		func(e ecs.Entity) (*ecs.Entity, error) { return orNothing(h.Parent(e)) })
	script.Query1(group, "children(e)", "An entity's children, oldest first.",
		func(e ecs.Entity) ([]ecs.Entity, error) { return h.Children(e), nil })
	script.Command2(group, "set_parent(e, parent?)", "Puts an entity under another, or under none.", h.SetParent)
}

func registerSceneCommands(h *Host, group *script.Group) {
	script.Command3(group, "go(name, args?, options?)", "Switches scene at the start of the next frame.",
		func(name string, args script.Value, options GoOptions) error {
			return h.scenes.askFor(name, sceneArgs{value: args.Plain(), keys: args.Keys}, options)
		})
	script.Query0(group, "name()", "The name that the current scene was entered by.",
		func() (string, error) { return h.Scene(), nil })
	script.Query0(group, "args()", "The value that the current scene was entered with.",
		func() (any, error) {
			args := h.scenes.currentArgs()
			return withKeys(args.value, args.keys), nil
		})
}

func registerGameCommands(h *Host, group *script.Group) {
	script.Command0(group, "quit()", "Ends the game after this frame.", func() error {
		h.Quit()
		return nil
	})
	script.Command1(group, "pause(on)", "Pauses or resumes. Only paused_update runs in a pause.",
		func(on bool) error {
			h.SetPaused(on)
			return nil
		})
	script.Query0(group, "paused()", "Whether the game is paused.", func() (bool, error) { return h.Paused(), nil })
	script.Command1(group, "set_time_scale(scale)", "Sets the speed of game time, where 1 is real time.", func(scale float64) error {
		if scale < 0 {
			return errors.New("the scale cannot be negative")
		}
		h.SetTimeScale(scale)
		return nil
	})
	script.Query0(group, "time_scale()", "The speed of game time.", func() (float64, error) { return h.TimeScale(), nil })
	script.Query0(group, "time()", "The seconds of game time so far.", func() (float64, error) { return h.Time(), nil })
	script.Query0(group, "frame()", "The number of frames finished.", func() (int, error) { return h.Frame(), nil })
	script.Query0(group, "size()", "The size of the screen in game pixels.", func() (Vec, error) { return h.Size(), nil })
	registerMessageCommands(h, group)
}
