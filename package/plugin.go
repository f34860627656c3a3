package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// ScriptPackage returns the package that a Lua, JavaScript or TypeScript file is, by its path under the assets folder.
// The setting "plugins" lists such files too.
//
// These are installed after the Go packages, except those that have one among their Dependencies: Optional is not enough.
// Until an engine has run the file, its Meta has only the path for a name: [Host.Packages] gives the real one.
func ScriptPackage(path string) Package { return scriptFile{path: plaindata.CleanPath(path)} }

// scriptFile is a package that is a script, before any engine has read it.
type scriptFile struct {
	path   string
	locate locator // for an error that has no line in the file; nil if no setting names it
}

func (f scriptFile) Meta() Meta { return Meta{Name: f.path} }

func (f scriptFile) Install(*Host) error {
	return errors.New("a script is installed only by an engine that has it among its packages")
}

func isScriptPackage(p Package) bool {
	_, isScript := p.(scriptFile)
	return isScript
}

// readScriptPackages returns packages with a plugin in place of each scriptFile. A file that is named twice counts once.
func (h *Host) readScriptPackages(packages []Package) ([]Package, error) {
	var read []Package
	seen := map[string]bool{}
	for _, p := range packages {
		file, isScript := p.(scriptFile)
		if !isScript {
			read = append(read, p)
			continue
		}
		if seen[file.path] {
			continue
		}
		seen[file.path] = true
		plugin := &plugin{path: file.path, listening: map[string]bool{}}
		var err error
		plugin.run, err = plugin.start(h, nil)
		if _, inScript := errors.AsType[*script.Error](err); err != nil && !inScript && file.locate != nil {
			err = file.locate(err)
		}
		if err != nil {
			return nil, err
		}
		read = append(read, plugin)
	}
	return read, nil
}

// plugin is a package that is a script, in one engine. What it registers is fixed when it is installed. The code behind
// that is its run, which a reload replaces.
type plugin struct {
	host *Host `keep:"-"` // its own handle; nil until it is installed
	path string
	run  *pluginRun

	components []*pluginComponent
	functions  []string                // the names in its API
	constants  map[string]script.Value // the rest of its API
	listening  map[string]bool         // the hooks and systems that it has a listener for
}

// pluginDefinition is what a plugin's file returns.
type pluginDefinition struct {
	Name, Version, Description, Author, Engine string
	Dependencies, Optional                     []string
	Install                                    script.Func
}

// start runs the file's top level, and reads its definition. The run shares the state of old, which may be nil.
func (p *plugin) start(h *Host, old script.Instance) (*pluginRun, error) {
	program, err := h.programs.compilePackage(p.path)
	if err != nil {
		return nil, err
	}
	instance, err := newHostedInstance(p.path, program, old)
	if err != nil {
		return nil, err
	}
	run := newPluginRun(p, instance, h.reporter)
	h.scripts.addPluginRun(run)
	exported, err := instance.RunAsModule()
	if err == nil {
		run.definition, err = readPluginDefinition(p.path, exported.Plain())
	}
	if err != nil {
		h.scripts.closePluginRun(run)
		return nil, err
	}
	return run, nil
}

func readPluginDefinition(file string, data any) (definition pluginDefinition, err error) {
	if install, isBare := data.(script.Func); isBare {
		definition.Install = install
	} else if data != nil {
		err = script.Decode(data, &definition)
	}
	const rule = "a package's file returns, or exports, a function or a table that has the function install"
	fields, isTable := data.(map[string]any)
	switch {
	case err != nil && isTable && fields["install"] == nil: // as after "export const party", where "export default" was meant
		return definition, fmt.Errorf("%s: %s: %w", file, rule, err)
	case err != nil:
		return definition, fmt.Errorf("%s: its package: %w", file, err)
	case definition.Install == nil:
		return definition, fmt.Errorf("%s: %s", file, rule)
	}
	definition.Name = cmp.Or(definition.Name, nameFromFile(file))
	return definition, nil
}

// nameFromFile names a package after its file, or after its folder if the file is that folder's index.
func nameFromFile(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if folder := path.Dir(file); (name == "init" || name == "index") && folder != "." {
		return path.Base(folder)
	}
	return name
}

func (p *plugin) Meta() Meta {
	d := p.run.definition
	return Meta{
		Name: d.Name, Version: d.Version, Description: cmp.Or(d.Description, p.path), Author: d.Author, Engine: d.Engine,
		Dependencies: d.Dependencies, Optional: d.Optional,
	}
}

func (p *plugin) Install(h *Host) error {
	p.host = h
	h.scripts.addPlugin(p)
	h.Cleanup(func() { p.run.quit() })
	if err := p.run.install(); err != nil {
		return err
	}
	p.registerAPI()
	for _, load := range p.run.loads {
		load.start(h)
	}
	return nil
}

// registerAPI offers what install returned to every language: functions as queries, and other values as constants.
func (p *plugin) registerAPI() {
	words := strings.FieldsFunc(strings.TrimPrefix(p.host.pkg, "jengine-"), func(r rune) bool { return strings.ContainsRune("-_ ./", r) })
	prefix := strings.Join(words, "_") + "_"
	for i, word := range words {
		words[i] = labelOf(word)
	}
	group := p.host.Commands().Namespace(strings.Join(words, ""), prefix)
	p.constants = p.run.constants
	for _, name := range slices.Sorted(maps.Keys(p.constants)) {
		script.Constant(group, name, "", p.constants[name])
	}
	p.functions = slices.Sorted(maps.Keys(p.run.api))
	for _, name := range p.functions {
		script.Query1(group, name+"(...args)", "A function of "+p.path+".", func(args []script.Value) (script.Value, error) {
			return p.run.callAPI(name, args)
		})
	}
}

// reload runs the file and its install again, with the same state table. On an error the old code goes on.
func (p *plugin) reload() error {
	h, old := p.host, p.run
	next, err := p.start(h, old.instance)
	if err != nil {
		return err
	}
	next.isReload = true
	err = next.install()
	for _, load := range next.loads {
		if err == nil {
			err = load.runNow(h)
		}
	}
	if err != nil {
		h.scripts.closePluginRun(next)
		return err
	}
	p.warnOfChanges(next)
	next.definition = old.definition
	p.run = next
	h.scripts.closePluginRun(old)
	for _, c := range p.components {
		if c.endListeners() && c.callback(callbackReload) == nil {
			h.Logger().Warn(fmt.Sprintf("%s: the reload ended the listeners of its component %s: add them again in reload(e, %[2]s)",
				p.path, c.t.Key))
		}
	}
	h.Logger().Info("reloaded " + p.path)
	p.announceReload()
	return nil
}

// warnOfChanges names what a reload cannot add, since it is fixed when the package is installed.
func (p *plugin) warnOfChanges(next *pluginRun) {
	changes := next.unapplied
	if next.definition.Name != p.host.pkg {
		changes = append(changes, "its new name")
	}
	for _, c := range p.components {
		if next.callbacks[c.t.Key] == nil {
			changes = append(changes, "the removal of the component "+c.t.Key)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(next.constants)) {
		if !reflect.DeepEqual(next.constants[name].Plain(), p.constants[name].Plain()) {
			changes = append(changes, "the new value of "+name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(next.api)) {
		if !slices.Contains(p.functions, name) {
			changes = append(changes, "the new function "+name)
		}
	}
	if len(changes) > 0 {
		p.host.Logger().Warn(fmt.Sprintf("%s: start the game again for %s", p.path, strings.Join(changes, ", and ")))
	}
}

// announceReload tells the package that its code is new, or that its state has come from a save.
func (p *plugin) announceReload() {
	p.run.callHook(reloadedHook)
	for _, component := range p.components {
		component.callEach(callbackReload)
	}
}
