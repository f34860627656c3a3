package pack

import (
	"errors"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
)

// These are the methods of scripts for the packages that are scripts. Each of those is a plugin.

func (ss *scripts) addPlugin(p *plugin) { ss.plugins = append(ss.plugins, p) }

// allPlugins returns the plugins in install order. Do not change the slice.
func (ss *scripts) allPlugins() []*plugin { return ss.plugins }

// addPluginRun lets the callbacks of a run's instance be known as its own.
func (ss *scripts) addPluginRun(run *pluginRun) { ss.pluginRuns[run.instance] = run }

// closePluginRun ends a run's code, its listeners and its waits.
func (ss *scripts) closePluginRun(run *pluginRun) {
	run.scope.end()
	run.instance.Close()
	delete(ss.pluginRuns, run.instance)
}

// reloadPlugins reloads the plugins whose files are among some.
func (ss *scripts) reloadPlugins(files []string) (err error) {
	for _, p := range ss.plugins {
		if slices.Contains(files, p.path) {
			err = errors.Join(err, p.reload())
		}
	}
	return err
}

// removePluginComponents takes plugins' components off a dying entity, the last to be registered first.
func (ss *scripts) removePluginComponents(e ecs.Entity) {
	for _, p := range slices.Backward(ss.plugins) {
		for _, c := range slices.Backward(p.components) {
			c.remove(e)
		}
	}
}

// componentOwners returns the entity whose component an instance holds, for each such instance.
func (ss *scripts) componentOwners() map[script.Instance]ecs.Entity {
	owners := map[script.Instance]ecs.Entity{}
	for _, p := range ss.plugins {
		for _, c := range p.components {
			for e, value := range c.values {
				owners[value] = e
			}
		}
	}
	return owners
}

// pluginScopesOf returns the scopes of an entity's components that are plugins'.
func (ss *scripts) pluginScopesOf(e ecs.Entity) []*scope {
	var scopes []*scope
	for _, p := range ss.plugins {
		for _, c := range p.components {
			if s := c.scopes[e]; s != nil {
				scopes = append(scopes, s)
			}
		}
	}
	return scopes
}

// pluginCleanups returns the cleanups that wait for a plugin's code or one of its components to end, in no order.
func (ss *scripts) pluginCleanups() []*cleanup {
	var all []*cleanup
	for _, p := range ss.plugins {
		all = append(all, p.run.scope.cleanups...)
		for _, c := range p.components {
			for _, s := range c.scopes {
				all = append(all, s.cleanups...)
			}
		}
	}
	return all
}
