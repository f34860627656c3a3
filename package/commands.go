package pack

import (
	"errors"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/datatable"
	"github.com/jengine-go/jengine/script"
)

// Message is a named event with free data, which scripts send with Game.emit and hear with Game.on.
type Message struct {
	Name string
	Data any
}

// Messages carries every [Message], so Go can hear scripts' and send its own.
var Messages = NewHook[Message]("Messages")

func (h *Host) registerCore() {
	group := h.Commands()
	entity := group.Namespace("Entity", "entity_")
	h.registerEntity(entity)
	h.registerComponents(entity)
	h.registerTree(entity)
	h.registerScene(group.Namespace("Scene", "scene_"))
	h.registerGame(group.Namespace("Game", "game_"))
	script.Query2(group.Namespace("Data", "data_"), "get(table, id?)", "A data table's rows, or the row with an id.", h.tableData)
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

func (h *Host) registerEntity(p *script.Group) {
	script.Query1(p, "spawn(def)", "Makes an entity, from a definition as in a scene file or from a prefab's path.",
		func(def any) (ecs.Entity, error) { return h.SpawnData(def) })
	script.Command1(p, "destroy(e)", "Destroys an entity and its children, if it exists.",
		func(e ecs.Entity) error { h.Destroy(e); return nil })
	script.Query1(p, "exists(e?)", "Whether an entity is alive.",
		func(e ecs.Entity) (bool, error) { return h.world.Alive(e), nil })
	script.Query1(p, "find_by_name(name)", "The oldest entity with a name, if any.",
		func(name string) (*ecs.Entity, error) { return orNothing(h.Find(name)) })
	script.Query1(p, "find_all(tag)", "The entities with a tag, oldest first.",
		func(tag string) ([]ecs.Entity, error) { return h.Tagged(tag), nil })
	script.Query1(p, "name(e)", "An entity's name, or an empty string.",
		func(e ecs.Entity) (string, error) { return h.Name(e), nil })
	script.Command2(p, "set_name(e, name)", "Names an entity.", onLiving(h, h.SetName))
	script.Query2(p, "has_tag(e, tag)", "Whether an entity has a tag.",
		func(e ecs.Entity, tag string) (bool, error) { return h.HasTag(e, tag), nil })
	script.Command2(p, "add_tag(e, tag)", "Tags an entity.", onLiving(h, h.AddTag))
	script.Command2(p, "remove_tag(e, tag)", "Takes a tag off an entity.", onLiving(h, h.RemoveTag))
	script.Command2(p, "set_persistent(e, on)", "Says whether an entity stays when the scene changes.", onLiving(h, h.SetPersistent))
}

func (h *Host) registerComponents(p *script.Group) {
	script.Query3(p, "get(e, key, field?)", `A copy of a component, or of one field such as "position.x".`, h.Field)
	script.Command4(p, "set(e, key, field, value)", "Writes one field of a component.", h.SetField)
	script.Command3(p, "add(e, key, fields?)", "Adds a component, in place of any of that key.", h.addComponent)
	script.Query2(p, "has(e, key)", "Whether an entity has a component.", func(e ecs.Entity, key string) (bool, error) {
		k, err := h.kindOf(key)
		return err == nil && k.get(e).IsValid(), err
	})
	script.Command2(p, "remove(e, key)", "Takes a component off an entity.", h.removeComponent)
	script.Query3(p, "get_custom(e, bag, field?)", "A copy of a bag, or of one of its fields.", h.Custom)
	script.Command4(p, "set_custom(e, bag, field, value)", "Writes one field of a bag.", h.SetCustom)
}

func (h *Host) registerTree(p *script.Group) {
	script.Query1(p, "parent(e)", "An entity's parent, if any.",
		func(e ecs.Entity) (*ecs.Entity, error) { return orNothing(h.Parent(e)) })
	script.Query1(p, "children(e)", "An entity's children, oldest first.",
		func(e ecs.Entity) ([]ecs.Entity, error) { return h.Children(e), nil })
	script.Command2(p, "set_parent(e, parent?)", "Puts an entity under another, or under none.", h.SetParent)
}

func (h *Host) registerScene(p *script.Group) {
	script.Command2(p, "go(name, args?)", "Switches scene at the start of the next frame.",
		func(name string, args any) error { return GoWith(h, name, args) })
	script.Query0(p, "name()", "The name that the current scene was entered by.", func() (string, error) { return h.Scene(), nil })
	script.Query0(p, "args()", "The value that the current scene was entered with.", func() (any, error) { return h.scene.args, nil })
}

func (h *Host) registerGame(p *script.Group) {
	script.Command0(p, "quit()", "Ends the game after this frame.", func() error { h.Quit(); return nil })
	script.Command1(p, "pause(on)", "Pauses or resumes. Only paused_update runs in a pause.",
		func(on bool) error { h.SetPaused(on); return nil })
	script.Query0(p, "paused()", "Whether the game is paused.", func() (bool, error) { return h.Paused(), nil })
	script.Command1(p, "set_time_scale(scale)", "Sets the speed of game time, where 1 is real time.", func(scale float64) error {
		if scale < 0 {
			return errors.New("the scale cannot be negative")
		}
		h.SetTimeScale(scale)
		return nil
	})
	script.Query0(p, "time_scale()", "The speed of game time.", func() (float64, error) { return h.TimeScale(), nil })
	script.Query0(p, "time()", "The seconds of game time so far.", func() (float64, error) { return h.Time(), nil })
	script.Query0(p, "frame()", "The number of frames finished.", func() (int, error) { return h.Frame(), nil })
	script.Query0(p, "size()", "The size of the screen in game pixels.", func() (Vec, error) { return h.Size(), nil })
	script.Command2(p, "emit(name, data?)", "Sends a message to every listener, now.", func(name string, data any) error {
		Messages.Emit(h, Message{name, data})
		return nil
	})
	script.Command2(p, "on(name, fn)", "Calls fn(data) for each message of a name, for as long as this script runs.",
		func(name string, fn script.Func) error {
			owner, call := h.Callback(fn)
			Messages.On(owner, func(m Message) {
				if m.Name == name {
					call(m.Data)
				}
			})
			return nil
		})
}

func (h *Host) tableData(name string, id any) (any, error) {
	t, err := h.table(name)
	if err != nil {
		return nil, err
	}
	if id == nil {
		rows := make([]any, len(t.Rows))
		for i, row := range t.Rows {
			rows[i] = row.Data
		}
		return rows, nil
	}
	key, err := datatable.ID(id)
	if err != nil {
		return nil, err
	}
	if row := t.Find(key); row != nil {
		return row.Data, nil
	}
	return nil, nil
}
