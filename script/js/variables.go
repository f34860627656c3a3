package js

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// The tags under which a digest holds what is no number, string or object.
const (
	tagNothing = iota
	tagSymbol
	tagOther // undefined, null, a boolean or a BigInt
	tagLibrary
)

// Variables lists those of the instances, oldest first, then those of the modules, by file, and then the globals
// and the members of Math.
func (v *vm) Variables() []script.Variable {
	if v.closed {
		return nil
	}
	var list []script.Variable
	_ = v.withReader(func(r *reader) { // Snapshot reports a failure
		l := lister{
			reader:    r,
			contents:  map[*goja.Object]*contents{},
			hashes:    map[*goja.Object]uint64{},
			topLevels: map[*goja.Object]map[string]goja.Value{},
		}
		for _, in := range v.openInstances() {
			l.addTopLevel(in, in.name, in.top, stateName, in.state)
		}
		for _, file := range v.modules.Files() {
			loaded := v.modules.Loaded[file]
			l.addTopLevel(nil, file, loaded.top, "module.exports", loaded.object)
		}
		l.addGlobals()
		l.addMathMembers()
		list = l.variables
	})
	return list
}

// lister hashes the variables of a VM.
type lister struct {
	*reader
	variables []script.Variable
	contents  map[*goja.Object]*contents // each object is read once
	hashes    map[*goja.Object]uint64    // of the objects that variables hold directly

	topLevels map[*goja.Object]map[string]goja.Value // by accessor; see topLevelOf
}

// addTopLevel lists the variables of one run of a source. Before them comes the one that the VM gave it, unless it is
// among them.
func (l *lister) addTopLevel(owner *instance, file string, accessor *goja.Object, givenName string, given goja.Value) {
	start := len(l.variables)
	named := func(name string, value goja.Value) script.Variable {
		return script.Variable{Owner: owner.asInterface(), File: file, Name: name, Hash: l.hash(value)}
	}
	if accessor != nil {
		for _, held := range l.readVariables(accessor, goja.Undefined()).values {
			if held.value != nil {
				l.variables = append(l.variables, named(parseLabel(held.label.String()).name, held.value))
			}
		}
	}
	if !slices.ContainsFunc(l.variables[start:], func(v script.Variable) bool { return v.Name == givenName }) {
		l.variables = slices.Insert(l.variables, start, named(givenName, given))
	}
}

// addGlobals lists the globals that scripts have set.
func (l *lister) addGlobals() {
	in := &l.vm.intrinsics
	global := l.vm.runtime.GlobalObject()
	for _, p := range in.propertiesOf(global) {
		if p.isAmong(in.globals) {
			continue
		}
		name, value := p.key.String(), p.value
		if value == nil {
			value = l.valueBehind(name, p.getter)
		}
		l.variables = append(l.variables, script.Variable{Name: name, Hash: l.hash(value)})
	}
}

// valueBehind returns the value of a global that stands for a let, const or class of a loaded source. For any other
// global that has a getter, which must not be run, it returns the getter.
func (l *lister) valueBehind(name string, getter goja.Value) goja.Value {
	fn, ok := getter.(*goja.Object)
	if !ok {
		return getter
	}
	c := l.contentsOf(fn)
	if c.closure == nil || c.closure.text != "()=>"+name || len(c.variables) == 0 { // see accessorCode
		return getter
	}
	top := c.variables[0].top
	if top == nil {
		return getter
	}
	return cmp.Or(l.topLevelOf(top)[name], getter)
}

// topLevelOf returns the variables of a loaded source, by name. It reads them once, however many globals stand for them.
func (l *lister) topLevelOf(accessor *goja.Object) map[string]goja.Value {
	if l.topLevels[accessor] != nil {
		return l.topLevels[accessor]
	}
	values := map[string]goja.Value{}
	for _, held := range l.readVariables(accessor, goja.Undefined()).values {
		if held.value != nil {
			values[parseLabel(held.label.String()).name] = held.value
		}
	}
	l.topLevels[accessor] = values
	return values
}

// addMathMembers lists the members of Math that scripts have set.
func (l *lister) addMathMembers() {
	in := &l.vm.intrinsics
	for _, p := range in.propertiesOf(in.math) {
		if !p.isAmong(in.mathMembers) {
			l.variables = append(l.variables, script.Variable{Name: mathPrefix + p.key.String(), Hash: l.hash(cmp.Or(p.value, p.getter))})
		}
	}
}

func (l *lister) contentsOf(object *goja.Object) *contents {
	if l.contents[object] == nil {
		c := l.read(object)
		l.contents[object] = &c
	}
	return l.contents[object]
}

// hash digests a value and all that it reaches. A function counts with what it captures, but for the variables of a top
// level, which are listed under their own names.
func (l *lister) hash(value goja.Value) uint64 {
	object, isObject := value.(*goja.Object)
	if sum, ok := l.hashes[object]; ok {
		return sum
	}
	d := digest{Digest: vmkit.NewDigest[*goja.Object](), library: l.vm.intrinsics.library}
	d.writeValue(value)
	for reached := range d.Pending() {
		d.writeContents(l.contentsOf(reached))
	}
	if isObject {
		l.hashes[object] = d.Sum()
	}
	return d.Sum()
}

// digest writes JavaScript's values to a vmkit.Digest.
type digest struct {
	*vmkit.Digest[*goja.Object]
	library map[*goja.Object]string
}

func (d digest) writeValue(value goja.Value) {
	switch value := value.(type) {
	case nil:
		d.Tag(tagNothing)
	case *goja.Object:
		d.writeObject(value)
	case goja.String:
		d.Text(value.String())
	case *goja.Symbol:
		d.Tag(tagSymbol)
		d.Text(value.String())
	default:
		if goja.IsNumber(value) {
			d.Number(value.ToFloat())
			return
		}
		d.Tag(tagOther)
		d.Text(value.String())
	}
}

func (d digest) writeObject(object *goja.Object) {
	switch {
	case object == nil:
		d.Tag(tagNothing)
	case d.library[object] != "":
		d.Tag(tagLibrary)
		d.Text(d.library[object])
	default:
		d.Ref(object)
	}
}

func (d digest) writeContents(c *contents) {
	d.Tag(int(c.kind))
	d.writeObject(c.prototype)
	d.Tag(len(c.properties))
	for _, p := range c.properties {
		d.writeValue(p.key)
		d.writeValue(p.value)
		if p.value == nil {
			d.writeValue(p.getter)
			d.writeValue(p.setter)
		}
	}
	d.Tag(len(c.items))
	for _, item := range c.items {
		d.writeValue(item)
	}
	d.Text(string(c.bytes))
	if c.closure != nil {
		d.Text(c.closure.text)
	}
	for _, vars := range c.variables {
		for _, held := range vars.values {
			d.writeValue(held.value)
		}
	}
}
