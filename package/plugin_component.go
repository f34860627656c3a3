package pack

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sort"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// componentDefinition is what a plugin gives to k.component.
type componentDefinition struct {
	Doc      string
	Defaults map[string]any
	Requires []string
	componentCallbacks
}

// componentCallbacks are the functions of a plugin's component. Any may be nil.
type componentCallbacks struct {
	Add, Update, FixedUpdate, Destroy, Reload script.Func
}

// callbackPicker picks one of a component's callbacks.
type callbackPicker func(*componentCallbacks) *script.Func

func callbackAdd(c *componentCallbacks) *script.Func         { return &c.Add }
func callbackUpdate(c *componentCallbacks) *script.Func      { return &c.Update }
func callbackFixedUpdate(c *componentCallbacks) *script.Func { return &c.FixedUpdate }
func callbackDestroy(c *componentCallbacks) *script.Func     { return &c.Destroy }
func callbackReload(c *componentCallbacks) *script.Func      { return &c.Reload }

// pluginComponent is a component type that a plugin has declared.
//
// Its values live in the VM, so that what a callback is given is the component itself: it can be changed at any depth, and
// kept in a closure. Each is the state table of an instance of an empty script, which snapshots, saves and the sync test
// already know how to hold. The Go struct of its componentType is only for checking what files and commands write.
type pluginComponent struct {
	plugin      *plugin
	t           *componentType      `keep:"-"`
	declared    componentDefinition `keep:"-"`
	defaultKeys *plaindata.NumberKeys
	empty       script.Program

	values   map[ecs.Entity]script.HostedInstance
	scopes   map[ecs.Entity]*scope // of the listeners and timers that each one's callbacks start
	sorted   []ecs.Entity          // the keys of values, or nil if they must be sorted again; never changed in place
	removing []ecs.Entity          // whose destroy callbacks are running
}

// component is k.component.
func (k pluginKit) component(key string, given script.Value) error {
	if err := k.checkInstalling(); err != nil {
		return err
	}
	if key == "" {
		return errors.New("the key is empty")
	}
	var definition componentDefinition
	if given.Kind != script.KindNil {
		if err := script.Decode(given.Plain(), &definition); err != nil {
			return plaindata.At(key, err)
		}
	}
	if k.run.callbacks[key] != nil {
		return fmt.Errorf("the component %q is declared twice", key)
	}
	k.run.callbacks[key] = new(definition.componentCallbacks)
	definition.componentCallbacks = componentCallbacks{}
	if k.run.isReload {
		k.noteRedeclared(key, definition)
		return nil
	}
	return plaindata.At(key, k.run.plugin.addComponent(key, definition, given.Keys.At("defaults")))
}

func (k pluginKit) noteRedeclared(key string, definition componentDefinition) {
	components := k.run.plugin.components
	i := slices.IndexFunc(components, func(c *pluginComponent) bool { return c.t.Key == key })
	if i < 0 {
		k.run.unapplied = append(k.run.unapplied, "the new component "+key)
	} else if !reflect.DeepEqual(components[i].declared, definition) {
		k.run.unapplied = append(k.run.unapplied, "the new defaults or requirements of "+key)
	}
}

// addComponent registers a component type.
func (p *plugin) addComponent(key string, definition componentDefinition, defaultKeys *plaindata.NumberKeys) error {
	h := p.host
	defaults, err := structOfDefaults(definition.Defaults)
	if err != nil {
		return plaindata.At("defaults", err)
	}
	empty, err := h.programs.vmFor(p.path).Compile("component "+key+extensionOf(p.path), nil, nil)
	if err != nil {
		return err
	}
	c := &pluginComponent{
		plugin: p, declared: definition, defaultKeys: defaultKeys, empty: empty,
		values: map[ecs.Entity]script.HostedInstance{}, scopes: map[ecs.Entity]*scope{},
	}
	c.t = &componentType{
		ComponentInfo: ComponentInfo{Key: key, Doc: definition.Doc, Package: h.pkg, Requires: definition.Requires, Default: defaults},
		scripted:      c,
		get:           c.standIn,
		remove:        c.remove,
		onAdd:         c.onAdd,
		awaitingAdd:   map[ecs.Entity]bool{},
	}
	if err := h.components.add(c.t); err != nil {
		return err
	}
	p.components = append(p.components, c)
	FixedUpdate.On(h, func(dt float64) { c.callEach(callbackFixedUpdate, script.Number(dt)) })
	Update.On(h, func(dt float64) { c.callEach(callbackUpdate, script.Number(dt)) })
	return nil
}

// standIn is the type's get. It gives only the defaults, to show that the entity has the component: read has its fields.
func (c *pluginComponent) standIn(e ecs.Entity) reflect.Value {
	if c.values[e] == nil {
		return reflect.Value{}
	}
	return c.t.Default
}

// entities returns those that have the component, in the order of [ecs.World.Entities]. Do not change the slice.
func (c *pluginComponent) entities() []ecs.Entity {
	if c.sorted == nil {
		c.sorted = slices.Collect(maps.Keys(c.values))
		sort.Slice(c.sorted, func(i, j int) bool { return c.sorted[i].Index() < c.sorted[j].Index() })
	}
	return c.sorted
}

// add gives an entity the component, from a value of its struct.
func (c *pluginComponent) add(e ecs.Entity, given componentValue) {
	h := c.plugin.host
	h.builder.makeRoom(e, c.t)
	if !h.world.Alive(e) || h.listeners.isDying(e) || slices.Contains(c.removing, e) {
		return
	}
	value, err := c.newValue(nil, given, nil)
	if err != nil {
		h.builder.fail(err)
		return
	}
	c.put(e, value)
}

// put makes a value the entity's component, as a part of the current build.
func (c *pluginComponent) put(e ecs.Entity, value script.HostedInstance) {
	replaced := c.values[e]
	c.values[e] = value
	if replaced != nil { // it was added in this same build, and is still waiting for its add
		replaced.Close()
		return
	}
	c.scopes[e] = &scope{}
	c.sorted = nil
	c.plugin.host.builder.noteAdded(e, c.t)
}

// newValue makes a component from a saved state, which may be nil, and gives it each of the struct's fields but savedFields.
func (c *pluginComponent) newValue(saved any, given componentValue, savedFields []string) (script.HostedInstance, error) {
	value, err := newHostedInstance(c.plugin.path, c.empty, nil)
	if err != nil {
		return nil, err
	}
	if saved != nil {
		err = loadState(value, saved)
	}
	if err == nil {
		err = value.Run()
	}
	if err == nil {
		err = fillFields(value, given, savedFields)
	}
	if err != nil {
		value.Close()
		return nil, err
	}
	return value, nil
}

func (c *pluginComponent) onAdd(e ecs.Entity) error {
	if c.plugin.host.Resuming() { // it has its state already, and gets reload instead
		return nil
	}
	return c.call(callbackAdd, e, c.scopes[e])
}

// remove ends what the component has started, calls destroy if add has succeeded, and takes the component off.
func (c *pluginComponent) remove(e ecs.Entity) {
	value := c.values[e]
	if value == nil || slices.Contains(c.removing, e) {
		return
	}
	wasAdded := !c.t.awaitingAdd[e]
	delete(c.t.awaitingAdd, e)
	c.removing = append(c.removing, e)
	c.scopes[e].end()
	if wasAdded && c.callback(callbackDestroy) != nil { // what it starts lasts as long as the entity
		c.plugin.run.report(c.call(callbackDestroy, e, c.plugin.host.listeners.entityScope(e)))
	}
	c.removing = c.removing[:len(c.removing)-1]
	delete(c.values, e)
	delete(c.scopes, e)
	c.sorted = nil
	value.Close()
}

// endListeners ends what the components have started, and reports whether any of it was still going.
func (c *pluginComponent) endListeners() (hadAny bool) {
	for _, e := range c.entities() {
		if old := c.scopes[e]; old != nil { // a cleanup may have removed it
			hadAny = hadAny || slices.ContainsFunc(old.listeners, (*Listener).Active)
			c.scopes[e] = &scope{}
			old.end()
		}
	}
	return hadAny
}

// callback returns one of the component's functions in the package's present code, or nil.
func (c *pluginComponent) callback(pick callbackPicker) script.Func {
	callbacks := c.plugin.run.callbacks[c.t.Key]
	if callbacks == nil { // a reload no longer declares it
		return nil
	}
	return *pick(callbacks)
}

// callEach calls one callback for every entity that has the component now, and still has it when its turn comes.
func (c *pluginComponent) callEach(pick callbackPicker, more ...script.Value) {
	if c.callback(pick) == nil {
		return
	}
	run := c.plugin.run
	for _, e := range c.entities() {
		if c.values[e] == nil || c.t.awaitingAdd[e] {
			continue
		}
		err := c.call(pick, e, c.scopes[e], more...)
		run.reportOrDrop(err, func() { *pick(run.callbacks[c.t.Key]) = nil })
	}
}

// call gives a callback, if the package has it, the entity and its component. What the callback starts belongs to owner.
func (c *pluginComponent) call(pick callbackPicker, e ecs.Entity, owner *scope, more ...script.Value) error {
	fn := c.callback(pick)
	if fn == nil {
		return nil
	}
	args := append([]script.Value{script.Number(float64(e)), c.values[e].State()}, more...)
	return c.plugin.run.onBehalfOf(owner, func() error { return fn.Invoke(args, nil) })
}
