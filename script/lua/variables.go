package lua

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// moduleValueName is the name under which Variables lists what a module returned.
const moduleValueName = "(module)"

// Variables lists the modules, then the globals that scripts have changed, then each open instance's variables. Each
// group is followed by the top-level locals that it is the first to lead to.
func (v *vm) Variables() []script.Variable {
	if v.closed {
		return nil
	}
	lister := v.newVariableLister()
	for _, file := range v.modules.Files() {
		lister.add(nil, file, moduleValueName, v.modules.Loaded[file])
	}
	lister.addLocals(nil)
	isBuiltIn := func(field entry[glua.LValue]) bool { return v.builtins.isUnchanged(field.key, field.value) }
	for _, field := range sortedByKey(slices.DeleteFunc(pairsOf(v.root.G.Global), isBuiltIn)) {
		lister.add(nil, "", variableName(field.key), field.value)
	}
	lister.addLocals(v.sharedLocals)
	for _, in := range v.instances {
		for _, field := range sortedByKey(pairsOf(in.env)) {
			lister.add(in, in.proto.SourceName, variableName(field.key), field.value)
		}
		lister.addLocals(in.locals)
	}
	return lister.variables
}

// variableName names a key of an environment, which need not be a string.
func variableName(key glua.LValue) string {
	if text, ok := asText(key); ok {
		return text
	}
	return "(" + key.Type().String() + ")"
}

// variableLister holds the work of one call of Variables.
type variableLister struct {
	variables []script.Variable
	builtins  *builtins

	owners  map[*glua.LTable]*instance // by their environments
	modules map[glua.LValue]string     // the file of each module that is a table
	hashes  map[glua.LValue]uint64     // of the tables hashed so far, since many variables may hold the same one

	locals     []topLevelLocal // met and not yet listed
	seenLocals map[*glua.Upvalue]bool
}

func (v *vm) newVariableLister() *variableLister {
	lister := &variableLister{
		builtins:   &v.builtins,
		owners:     map[*glua.LTable]*instance{},
		modules:    map[glua.LValue]string{},
		hashes:     map[glua.LValue]uint64{},
		seenLocals: map[*glua.Upvalue]bool{},
	}
	for _, in := range v.openInstances() {
		lister.owners[in.env] = in
	}
	for _, file := range v.modules.Files() {
		if value := v.modules.Loaded[file]; value.Type() == glua.LTTable {
			lister.modules[value] = file
		}
	}
	return lister
}

func (vl *variableLister) add(owner *instance, file, name string, value glua.LValue) {
	vl.variables = append(vl.variables, script.Variable{Owner: owner.asInterface(), File: file, Name: name, Hash: vl.hash(value)})
}

// meetLocal has the next addLocals list a top-level local, unless it has been met before.
func (vl *variableLister) meetLocal(local topLevelLocal) {
	if !vl.seenLocals[local.upvalue] {
		vl.seenLocals[local.upvalue] = true
		vl.locals = append(vl.locals, local)
	}
}

// addLocals lists the top-level locals that have been met so far, and these.
func (vl *variableLister) addLocals(handed handedLocals) {
	for _, local := range handed {
		vl.meetLocal(local)
	}
	for len(vl.locals) > 0 { // hashing one may meet more
		local := vl.locals[0]
		vl.locals = vl.locals[1:]
		vl.add(vl.owners[local.env], local.file, local.name, local.upvalue.Value())
	}
}

// digest is the hash of one variable in the making.
type digest = vmkit.Digest[glua.LValue]

// hash returns a digest of all that a value holds. It stops at what is listed as a variable of its own, such as a module
// or a top-level local, so that a change shows in the variable that changed and not in every function that uses it.
func (vl *variableLister) hash(value glua.LValue) uint64 {
	if sum, ok := vl.hashes[value]; ok {
		return sum
	}
	d := vmkit.NewDigest[glua.LValue]()
	table, isTable := value.(*glua.LTable)
	if isTable && !vl.isEnvironment(table) {
		d.Ref(table) // in full, even if it is a module or a library
	} else {
		vl.writeValue(d, value)
	}
	for object := range d.Pending() {
		switch object := object.(type) {
		case *glua.LTable:
			vl.writeTable(d, object)
		case *glua.LFunction:
			vl.writeFunction(d, object)
		}
	}
	if isTable {
		vl.hashes[table] = d.Sum()
	}
	return d.Sum()
}

// isEnvironment reports whether a table is that of the globals or of an open instance, whose fields are all variables.
func (vl *variableLister) isEnvironment(table *glua.LTable) bool {
	return table == vl.builtins.globals || vl.owners[table] != nil
}

func (vl *variableLister) writeValue(d *digest, value glua.LValue) {
	d.Tag(int(value.Type()))
	switch value := value.(type) {
	case glua.LNumber:
		d.Number(float64(value))
	case glua.LString, glua.LBool:
		d.Text(value.String())
	case *glua.LState:
		d.Text(threadOf(value).status(nil))
	case *glua.LUserData:
		writeUserdata(d, value)
	case *glua.LTable, *glua.LFunction:
		if name, ok := vl.nameOf(value); ok {
			d.Text(name)
		} else {
			d.Ref(value)
		}
	}
}

// writeUserdata writes a value that Go made. What is inside a Go object, or a Go slice or map, is not the script's state.
func writeUserdata(d *digest, userdata *glua.LUserData) {
	d.Text(describe(userdata))
	switch content := userdata.Value.(type) {
	case largeInteger:
		d.Text(content.String())
	case *tableView:
		d.Ref(content.table)
	case proxy:
		d.Ref(userdata)
		if metatable, ok := userdata.Metatable.(*glua.LTable); ok {
			d.Ref(metatable)
		}
	case script.Handle:
		d.Ref(userdata) // a script can tell two objects from the same one twice
	}
}

// nameOf returns what stands in a digest for an environment, a module, or a table or a function that the VM provides.
func (vl *variableLister) nameOf(object glua.LValue) (string, bool) {
	if table, ok := object.(*glua.LTable); ok && vl.isEnvironment(table) {
		return "(environment)", true
	}
	if file, ok := vl.modules[object]; ok {
		return file, true
	}
	name, ok := vl.builtins.names[object]
	return name, ok
}

// writeTable writes the fields in the order of pairs, because a script can act on that order.
func (vl *variableLister) writeTable(d *digest, table *glua.LTable) {
	vl.writeValue(d, table.Metatable)
	if hidden := unseenOf(table); hidden.isObject || hidden.length > 0 {
		d.Tag(hidden.length)
		for _, name := range hidden.nullKeys {
			d.Text(name)
		}
	}
	for key, value := table.Next(glua.LNil); key != glua.LNil; key, value = table.Next(key) {
		vl.writeValue(d, key)
		vl.writeValue(d, value)
	}
}

// writeFunction writes where a function's code is, and what it has closed over.
func (vl *variableLister) writeFunction(d *digest, fn *glua.LFunction) {
	if !fn.IsG {
		d.Text(fn.Proto.SourceName)
		d.Tag(fn.Proto.LineDefined)
		vl.writeValue(d, fn.Env)
	}
	for i, upvalue := range fn.Upvalues {
		if isTopLevelLocal(fn.Proto, i) {
			d.Text(upvalueName(fn.Proto, i))
			vl.meetLocal(topLevelLocalOf(fn, i))
		} else {
			vl.writeValue(d, upvalue.Value())
		}
	}
}

// pairsOf returns a table's fields in the order of pairs.
func pairsOf(table *glua.LTable) []entry[glua.LValue] {
	var fields []entry[glua.LValue]
	for key, value := table.Next(glua.LNil); key != glua.LNil; key, value = table.Next(key) {
		fields = append(fields, entry[glua.LValue]{key: key, value: value})
	}
	return fields
}

// sortedByKey sorts fields in place, by their keys' types and then by value. Keys that have no value but their address, such as
// tables, keep their order.
func sortedByKey(fields []entry[glua.LValue]) []entry[glua.LValue] {
	slices.SortStableFunc(fields, func(a, b entry[glua.LValue]) int { return compareKeys(a.key, b.key) })
	return fields
}

func compareKeys(a, b glua.LValue) int {
	if a.Type() != b.Type() {
		return cmp.Compare(a.Type(), b.Type())
	}
	switch a.Type() {
	case glua.LTNumber:
		return cmp.Compare(glua.LVAsNumber(a), glua.LVAsNumber(b))
	case glua.LTString, glua.LTBool:
		return cmp.Compare(a.String(), b.String())
	}
	return 0
}
