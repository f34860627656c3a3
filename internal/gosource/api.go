package gosource

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/doc"
	"go/token"
	"go/types"
	"io/fs"
	"slices"
	"strings"
)

// API is what a package exports on any of the engine's systems. Functions and types are sorted by name.
type API struct {
	Funcs  []Declaration // those that make none of its types
	Types  []Type
	Values []Declaration // the constants and variables that are of none of its types
}

// Declaration is a function, a method or a type, or else constants or variables that share a comment.
type Declaration struct {
	Name       string            // a method's has no type before it; for several values, it is the first's
	Signatures []string          // one line of Go for each name
	Remarks    map[string]string // by its signature, the comment beside each of several values
	Doc        string
	Result     string // the bare name of the type that a function returns first, or of a variable's type
	TypeParams int
	// On and NotOn name the systems that have it, and those that lack it.
	On, NotOn []string
}

// Type is a type and what belongs to it.
type Type struct {
	Declaration
	IsInterface            bool
	Fields                 []Field
	Values, Funcs, Methods []Declaration
}

// Field is an exported field of a struct.
type Field struct {
	Name, Type string
	Embedded   bool
}

// ReadAPI reads what one folder exports.
func ReadAPI(files fs.FS, dir string) (API, error) {
	positions := token.NewFileSet()
	parsed, err := parseFolder(positions, files, dir)
	if err != nil {
		return API{}, err
	}
	r := apiReader{declaredOn: mergeSystems(parsed), structs: structFields(parsed)}
	var trees []*ast.File
	for _, file := range parsed {
		trees = append(trees, file.File)
	}
	pkg, err := doc.NewFromFiles(positions, trees, dir)
	if err != nil {
		return API{}, fmt.Errorf("%s: %w", dir, err)
	}
	api := API{Funcs: r.funcs(pkg.Funcs), Values: r.values(slices.Concat(pkg.Consts, pkg.Vars))}
	for _, t := range pkg.Types {
		api.Types = append(api.Types, r.readType(t))
	}
	return api, nil
}

// apiReader turns what go/doc has found into an API.
type apiReader struct {
	declaredOn map[string]systemSet
	structs    map[string][]ast.Field
}

// structFields returns the fields of each struct by its name. It copies them, since go/doc removes the private ones.
func structFields(files []sourceFile) map[string][]ast.Field {
	structs := map[string][]ast.Field{}
	for _, file := range files {
		ast.Inspect(file.File, func(node ast.Node) bool {
			if spec, ok := node.(*ast.TypeSpec); ok {
				structs[spec.Name.Name] = copyFields(spec.Type)
			}
			_, isFunctionBody := node.(*ast.BlockStmt)
			return !isFunctionBody
		})
	}
	return structs
}

// copyFields returns the names and types of a struct's fields, and nothing for any other type.
func copyFields(t ast.Expr) []ast.Field {
	structType, ok := t.(*ast.StructType)
	if !ok {
		return nil
	}
	var fields []ast.Field
	for _, field := range structType.Fields.List {
		fields = append(fields, ast.Field{Names: slices.Clone(field.Names), Type: field.Type})
	}
	return fields
}

// declare starts the declaration of a name. fullName is the one under which its systems are known.
func (r apiReader) declare(name, fullName, signature, comment string) Declaration {
	d := Declaration{Name: name, Signatures: []string{signature}, Doc: comment}
	d.On, d.NotOn = r.declaredOn[fullName].split()
	return d
}

func (r apiReader) funcs(funcs []*doc.Func) []Declaration {
	var list []Declaration
	for _, fn := range funcs {
		name := funcName(fn.Decl)
		declaredAs := name
		if fn.Level > 0 { // a method that is promoted from a private type
			receiver, _, _ := strings.Cut(strings.TrimPrefix(fn.Orig, "*"), "[")
			declaredAs = receiver + "." + fn.Name
		}
		d := r.declare(fn.Name, declaredAs, funcSignature(name, fn.Decl.Type), fn.Doc)
		d.TypeParams = fn.Decl.Type.TypeParams.NumFields()
		if results := fn.Decl.Type.Results; results.NumFields() > 0 {
			d.Result = baseName(results.List[0].Type)
		}
		list = append(list, d)
	}
	return list
}

func (r apiReader) readType(t *doc.Type) Type {
	spec := t.Decl.Specs[0].(*ast.TypeSpec) // go/doc gives each type a declaration of its own
	result := Type{
		Declaration: r.declare(t.Name, t.Name, typeSignature(spec), t.Doc),
		Fields:      r.fields(t.Name, map[string]bool{}),
		Values:      r.values(slices.Concat(t.Consts, t.Vars)),
		Funcs:       r.funcs(t.Funcs),
		Methods:     r.funcs(t.Methods),
	}
	result.TypeParams = spec.TypeParams.NumFields()
	if contract, ok := spec.Type.(*ast.InterfaceType); ok {
		result.IsInterface = true
		result.Methods = r.interfaceMethods(t.Name, contract)
	}
	return result
}

func (r apiReader) interfaceMethods(typeName string, t *ast.InterfaceType) []Declaration {
	var list []Declaration
	for _, field := range t.Methods.List {
		if fn, ok := field.Type.(*ast.FuncType); ok && len(field.Names) > 0 {
			name := field.Names[0].Name
			comment := cmp.Or(field.Doc.Text(), field.Comment.Text())
			list = append(list, r.declare(name, typeName, funcSignature(typeName+"."+name, fn), comment))
		}
	}
	return list
}

// fields returns a struct's exported fields, with those of the private structs that it embeds.
// seen holds the structs that have been read, since one may embed a pointer to itself.
func (r apiReader) fields(structName string, seen map[string]bool) []Field {
	if seen[structName] {
		return nil
	}
	seen[structName] = true
	var list []Field
	for _, field := range r.structs[structName] {
		typeText := types.ExprString(field.Type)
		for _, name := range field.Names {
			if name.IsExported() {
				list = append(list, Field{Name: name.Name, Type: typeText})
			}
		}
		if len(field.Names) > 0 {
			continue
		}
		if name := baseName(field.Type); token.IsExported(name) {
			list = append(list, Field{Name: name, Type: typeText, Embedded: true})
		} else {
			list = append(list, r.fields(name, seen)...)
		}
	}
	return list
}
