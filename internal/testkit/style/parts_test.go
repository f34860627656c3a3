package style_test

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"testing"
)

// The host is made of parts, which the struct engine lists. They are in one Go package, so only this test keeps code from
// reaching into another part, as in h.clock.time. A part's own methods go through their receiver, as in c.time.
func TestAPartOfTheHostAloneTouchesItsFields(t *testing.T) {
	t.Parallel()
	positions := token.NewFileSet()
	files := slices.DeleteFunc(handWrittenFiles(t, positions), func(file *ast.File) bool {
		return filepath.Dir(positions.Position(file.Pos()).Filename) != filepath.Join(moduleRoot, "package")
	})
	structs := structFields(files)
	privateFields := map[string][]*ast.Field{} // by the name that engine, and every other holder, gives the part
	for _, field := range structs["engine"] {
		if pointer, ok := field.Type.(*ast.StarExpr); ok {
			if part, ours := pointer.X.(*ast.Ident); ours {
				privateFields[field.Names[0].Name] = structs[part.Name]
			}
		}
	}
	if len(privateFields["clock"]) == 0 {
		t.Fatal("the parts were not found")
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			outer, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			if part, ok := outer.X.(*ast.SelectorExpr); ok && hasField(privateFields[part.Sel.Name], outer.Sel.Name) {
				t.Errorf("%s: give %s a method, instead of reaching for its field %s", positions.Position(outer.Pos()), part.Sel, outer.Sel)
			}
		}
	}
}

// structFields returns the fields of each named struct type.
func structFields(files []*ast.File) map[string][]*ast.Field {
	structs := map[string][]*ast.Field{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				if definition, isStruct := spec.Type.(*ast.StructType); isStruct {
					structs[spec.Name.Name] = definition.Fields.List
				}
			}
		}
	}
	return structs
}

func hasField(fields []*ast.Field, name string) bool {
	return slices.ContainsFunc(fields, func(field *ast.Field) bool {
		return slices.ContainsFunc(field.Names, func(declared *ast.Ident) bool { return declared.Name == name })
	})
}
