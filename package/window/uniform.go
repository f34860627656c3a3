package window

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/package/render"
)

// maxVectors bounds a shader's uniforms, where a number counts as a vector and a matrix as its columns. Graphics cards are sure
// to take no more than about this many, and one that refuses a shader ends the game.
const maxVectors = 256

// uniform is a variable that a shader declares, and its value for the next draw. Ebitengine ends the game if it is given
// the wrong count of numbers, and does not say what a shader declares, so that is read from the source.
type uniform struct {
	place   string // file:line:column
	floats  []float32
	ints    []int32 // nil unless it is made of integers or booleans
	vectors int
	isArray bool
}

// value returns the slice that Ebitengine is to read.
func (u *uniform) value() any {
	if u.ints != nil {
		return u.ints
	}
	return u.floats
}

// takes reports whether a count of numbers will do. An array may be given in part, and a colour will do for three numbers.
func (u *uniform) takes(count int) bool {
	const colorNumbers = 4
	wanted := len(u.floats)
	return count == wanted || (u.isArray && count < wanted) || (count == colorNumbers && wanted == colorNumbers-1)
}

// set takes as many numbers as fit, and zeros for the rest.
func (u *uniform) set(numbers render.Uniform) {
	clear(u.floats)
	for i := range min(len(numbers), len(u.floats)) {
		u.floats[i] = float32(numbers[i])
	}
	for i := range u.ints {
		u.ints[i] = int32(u.floats[i])
	}
}

// declaredUniforms reads a shader's variables.
func declaredUniforms(positions *token.FileSet, file *ast.File) (map[string]*uniform, error) {
	constants := map[string]ast.Expr{}
	for _, spec := range valueSpecs(file, token.CONST) {
		for i := range min(len(spec.Names), len(spec.Values)) {
			constants[spec.Names[i].Name] = spec.Values[i]
		}
	}
	uniforms, vectors := map[string]*uniform{}, 0
	for _, spec := range valueSpecs(file, token.VAR) {
		for _, name := range spec.Names {
			declared, err := newUniform(positions.Position(name.Pos()).String(), spec.Type, constants)
			if err != nil {
				return nil, err
			}
			vectors += declared.vectors
			if vectors > maxVectors {
				return nil, fmt.Errorf("%s: a shader's uniforms hold at most %d numbers and vectors in all", declared.place, maxVectors)
			}
			uniforms[name.Name] = declared
		}
	}
	return uniforms, nil
}

// valueSpecs returns a file's declarations of constants, or of variables, that are outside its functions.
func valueSpecs(file *ast.File, kind token.Token) (specs []*ast.ValueSpec) {
	for _, declaration := range file.Decls {
		group, isGroup := declaration.(*ast.GenDecl)
		if !isGroup || group.Tok != kind {
			continue
		}
		for _, spec := range group.Specs {
			if values, ok := spec.(*ast.ValueSpec); ok {
				specs = append(specs, values)
			}
		}
	}
	return specs
}

func newUniform(place string, kageType ast.Expr, constants map[string]ast.Expr) (*uniform, error) {
	u, length := &uniform{place: place}, 1
	if array, ok := kageType.(*ast.ArrayType); ok {
		u.isArray, kageType = true, array.Elt
		length = wholeNumberOf(array.Len, constants)
		if length < 1 || length > maxVectors {
			return nil, fmt.Errorf("%s: an array's length must be a number from 1 to %d, or a constant that is one", place, maxVectors)
		}
	}
	numbersIn := map[string]int{
		"float": 1, "vec2": 2, "vec3": 3, "vec4": 4, "mat2": 4, "mat3": 9, "mat4": 16,
		"bool": 1, "int": 1, "ivec2": 2, "ivec3": 3, "ivec4": 4,
	}
	element, _ := kageType.(*ast.Ident)
	if element == nil || numbersIn[element.Name] == 0 {
		return nil, fmt.Errorf("%s: a uniform needs a type such as float, int, bool, vec2, mat4 or an array of one, and no value", place)
	}
	u.floats = make([]float32, length*numbersIn[element.Name])
	u.vectors = length * cmp.Or(map[string]int{"mat2": 2, "mat3": 3, "mat4": 4}[element.Name], 1)
	if element.Name == "bool" || strings.HasPrefix(element.Name, "i") {
		u.ints = make([]int32, len(u.floats))
	}
	return u, nil
}

// wholeNumberOf returns the value of a number, or of a constant that is one. For anything else it returns 0.
func wholeNumberOf(expression ast.Expr, constants map[string]ast.Expr) int {
	if name, ok := expression.(*ast.Ident); ok {
		expression = constants[name.Name]
	}
	literal, ok := expression.(*ast.BasicLit)
	if !ok {
		return 0
	}
	number, _ := strconv.ParseInt(literal.Value, 0, 32) // in any base, as the compiler reads it
	return int(number)
}
