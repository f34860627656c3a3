package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// savedPlugin is a plugin in a save. The tables are as the script's backend writes a state.
type savedPlugin struct {
	State      any
	Components map[string]savedPluginComponent // by key
}

// savedPluginComponent is every value of one component.
type savedPluginComponent struct {
	Fields []string // that were declared; one that has been declared since gets its default, and one that was cleared does not
	Values map[ecs.Entity]any
}

// savePlugins returns every plugin's state and components, by the plugin's name.
func (h *Host) savePlugins() (map[string]savedPlugin, error) {
	all := map[string]savedPlugin{}
	for _, p := range h.scripts.allPlugins() {
		saved, err := p.save()
		if err != nil {
			return nil, err
		}
		all[p.host.pkg] = saved
	}
	return all, nil
}

func (p *plugin) save() (saved savedPlugin, err error) {
	saved.State, err = saveState(p.run.instance)
	if err != nil {
		return saved, fmt.Errorf("%s: %w", p.path, err)
	}
	saved.Components = map[string]savedPluginComponent{}
	for _, c := range p.components {
		values := map[ecs.Entity]any{}
		for _, e := range c.entities() {
			values[e], err = saveState(c.values[e])
			if err != nil {
				return saved, fmt.Errorf("%s: component %q: %w", p.host.Describe(e), c.t.Key, err)
			}
		}
		if len(values) > 0 {
			saved.Components[c.t.Key] = savedPluginComponent{Fields: slices.Sorted(maps.Keys(c.declared.Defaults)), Values: values}
		}
	}
	return saved, nil
}

// checkSavedPlugins tries every table of the save's plugins.
func (h *Host) checkSavedPlugins(s *checkedSave) error {
	plugins := map[string]*plugin{}
	for _, p := range h.scripts.allPlugins() {
		plugins[p.host.pkg] = p
	}
	for _, name := range slices.Sorted(maps.Keys(s.Plugins)) {
		p := plugins[name]
		if p == nil && s.options.IgnoreUnknown {
			continue
		}
		if p == nil {
			return fmt.Errorf("unknown package %q%s", name, plaindata.Hint(name, slices.Collect(maps.Keys(plugins))))
		}
		if err := p.checkSaved(s.Plugins[name], s); err != nil {
			return fmt.Errorf("package %s: %w", name, err)
		}
	}
	return nil
}

func (p *plugin) checkSaved(saved savedPlugin, s *checkedSave) error {
	if err := p.withSavedState(saved.State, func(script.Instance) error { return nil }); err != nil {
		return plaindata.At("state", err)
	}
	for _, key := range slices.Sorted(maps.Keys(saved.Components)) {
		i := slices.IndexFunc(p.components, func(c *pluginComponent) bool { return c.t.Key == key })
		if i < 0 && s.options.IgnoreUnknown {
			continue
		}
		if i < 0 {
			return fmt.Errorf("unknown component %q", key)
		}
		if err := p.components[i].checkSaved(saved.Components[key], s); err != nil {
			return fmt.Errorf("component %q: %w", key, err)
		}
	}
	return nil
}

func (c *pluginComponent) checkSaved(saved savedPluginComponent, s *checkedSave) error {
	for _, e := range slices.Sorted(maps.Keys(saved.Values)) {
		if _, isSaved := s.components[e]; !isSaved {
			return fmt.Errorf("entity %d is not in the save", e)
		}
		value, err := c.newValue(saved.Values[e], c.t.defaults(), saved.Fields)
		if err != nil {
			return fmt.Errorf("entity %d: %w", e, err)
		}
		value.Close()
	}
	return nil
}

// withSavedState calls use with an instance that has a saved state, and has not run.
func (p *plugin) withSavedState(state any, use func(script.Instance) error) error {
	empty, err := p.host.programs.vmFor(p.path).Compile("state"+extensionOf(p.path), nil, nil)
	if err != nil {
		return err
	}
	holder := empty.NewInstance()
	defer holder.Close()
	if err := loadState(holder, state); err != nil {
		return err
	}
	return use(holder)
}

// loadPlugins gives each plugin its saved state and components, as a part of the save's build. A plugin that the save lacks
// keeps the state that it has.
func (h *Host) loadPlugins(s *checkedSave) {
	for _, p := range h.scripts.allPlugins() {
		saved, isSaved := s.Plugins[p.host.pkg]
		if !isSaved {
			continue
		}
		h.builder.fail(p.withSavedState(saved.State, p.run.instance.TakeState))
		for _, c := range p.components {
			c.load(saved.Components[c.t.Key])
		}
	}
}

func (c *pluginComponent) load(saved savedPluginComponent) {
	for _, e := range slices.Sorted(maps.Keys(saved.Values)) {
		value, err := c.newValue(saved.Values[e], c.t.defaults(), saved.Fields)
		c.plugin.host.builder.fail(err)
		if err == nil {
			c.put(e, value)
		}
	}
}

var errNoSaves = errors.New("its backend cannot save a script's state")

func saveState(instance script.Instance) (any, error) {
	saver, ok := instance.(script.StateSaver)
	if !ok {
		return nil, errNoSaves
	}
	return saver.SaveState()
}

func loadState(instance script.Instance, data any) error {
	saver, ok := instance.(script.StateSaver)
	if !ok {
		return errNoSaves
	}
	return saver.LoadState(data)
}
