package window

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script/plaindata"
)

// CheckShader compiles a shader, and checks some uniforms against those that it declares. An error gives the shader's name,
// and the line if there is one. It needs no display. A window does the same as it draws, and reports the error.
func CheckShader(shader *render.Shader, uniforms map[string]render.Uniform) error {
	compiled, err := compile(shader)
	if err != nil {
		return err
	}
	defer compiled.shader.Deallocate()
	return errors.Join(compiled.checkUniforms(shader.Defaults), compiled.checkUniforms(uniforms))
}

// program is a compiled shader.
type program struct {
	name     string
	shader   *ebiten.Shader
	uniforms map[string]*uniform
	values   map[string]any // each uniform's slice, as Ebitengine takes them
}

var (
	pixelUnit = regexp.MustCompile(`(?m)^[ \t]*//kage:unit\s+pixels\s*$`)
	// errorPlace is how the compiler starts a line of an error that has a place.
	errorPlace = regexp.MustCompile(`^\d+:\d+: `)
)

func compile(shader *render.Shader) (compiled *program, err error) {
	defer func() { // a file's mistake must not end the game, even one that the compiler did not foresee
		if cause := recover(); cause != nil {
			compiled, err = nil, fmt.Errorf("%s: the shader compiler failed: %v", shader.Name, cause)
		}
	}()
	if !pixelUnit.Match(shader.Source) {
		return nil, fmt.Errorf("%s:1:1: a shader must start with the line //kage:unit pixels", shader.Name)
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, shader.Name, shader.Source, parser.SkipObjectResolution) // Kage has Go's syntax
	if err != nil {
		return nil, err
	}
	if call := findRecursion(file); call != nil {
		return nil, fmt.Errorf("%s: %s calls itself, which a graphics card cannot do", positions.Position(call.Pos()), call.Name)
	}
	uniforms, err := declaredUniforms(positions, file)
	if err != nil {
		return nil, err
	}
	compiled = &program{name: shader.Name, uniforms: uniforms, values: map[string]any{}}
	compiled.shader, err = ebiten.NewShader(shader.Source)
	if err != nil {
		return nil, withName(shader.Name, err)
	}
	for name, u := range uniforms {
		compiled.values[name] = u.value()
	}
	return compiled, nil
}

// findRecursion returns the name in a call that leads back to its own function, or nil. The compiler lets that through, and
// the card's refusal would end the game.
func findRecursion(file *ast.File) (call *ast.Ident) {
	unvisited, calling := map[string]*ast.FuncDecl{}, map[string]bool{}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			unvisited[function.Name.Name] = function
		}
	}
	var visit func(name string)
	visit = func(name string) {
		function := unvisited[name]
		if function == nil {
			return
		}
		delete(unvisited, name)
		calling[name] = true
		for node := range ast.Preorder(function) {
			switch callee := calleeOf(node); {
			case callee == nil:
			case calling[callee.Name]:
				call = callee
			default:
				visit(callee.Name)
			}
		}
		calling[name] = false
	}
	visit("Fragment")
	return call
}

// calleeOf returns the name of the function that a node calls, or nil if it is no call.
func calleeOf(node ast.Node) (name *ast.Ident) {
	if call, ok := node.(*ast.CallExpr); ok {
		name, _ = ast.Unparen(call.Fun).(*ast.Ident)
	}
	return name
}

// withName puts a shader's name before each of the compiler's errors.
func withName(name string, err error) error {
	var errs []error
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if errorPlace.MatchString(line) {
			errs = append(errs, fmt.Errorf("%s:%s", name, line))
		} else {
			errs = append(errs, fmt.Errorf("%s: %s", name, strings.TrimPrefix(line, "graphics: ")))
		}
	}
	return errors.Join(errs...)
}

// checkUniforms returns an error for each value that the shader has no use for.
func (p *program) checkUniforms(given map[string]render.Uniform) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch declared := p.uniforms[name]; {
		case declared == nil:
			hint := plaindata.Hint(name, slices.Sorted(maps.Keys(p.uniforms)))
			errs = append(errs, fmt.Errorf("%s has no uniform %q%s", p.name, name, hint))
		case !declared.takes(len(given[name])):
			errs = append(errs, fmt.Errorf("%s: the uniform %s was given %d numbers, and takes %d",
				declared.place, name, len(given[name]), len(declared.floats)))
		}
	}
	return errors.Join(errs...)
}

// programs compiles shaders as they are first drawn with.
type programs struct {
	host   *pack.Host
	byName map[string]*triedShader
}

// triedShader is the latest shader of a name, and the latest of that name that compiled.
type triedShader struct {
	shader  *render.Shader
	program *program // nil if none has
}

// isLike also holds for another engine's copy of the shader, as a backdrop has, which would otherwise be compiled twice in each frame.
func (t *triedShader) isLike(shader *render.Shader) bool {
	return t.shader == shader || t.shader != nil && bytes.Equal(t.shader.Source, shader.Source)
}

func newPrograms(h *pack.Host) programs { return programs{host: h, byName: map[string]*triedShader{}} }

// programFor returns a shader's program. A mistake is reported once, and then the last good program goes on, or else nil.
func (ps *programs) programFor(shader *render.Shader) *program {
	tried := ps.byName[shader.Name]
	if tried == nil {
		tried = &triedShader{}
		ps.byName[shader.Name] = tried
	}
	if tried.isLike(shader) {
		return tried.program
	}
	tried.shader = shader
	compiled, err := compile(shader)
	if err != nil {
		ps.host.Report(err)
		return tried.program
	}
	if tried.program != nil {
		tried.program.shader.Deallocate()
	}
	tried.program = compiled
	ps.host.Report(compiled.checkUniforms(shader.Defaults))
	return compiled
}

// uniformsFor returns the uniforms for a draw. They are good until the next call. A value that does not fit is reported.
func (ps *programs) uniformsFor(p *program, shading *render.Shading) map[string]any {
	for name, declared := range p.uniforms {
		declared.set(shading.Uniform(name))
	}
	for name, given := range shading.Uniforms {
		if declared := p.uniforms[name]; declared == nil || !declared.takes(len(given)) {
			ps.host.Report(p.checkUniforms(shading.Uniforms))
			break
		}
	}
	return p.values
}
