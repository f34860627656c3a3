package render

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Shader is a program in Kage, Ebitengine's shading language, that colours each pixel. Its source starts with
// "//kage:unit pixels". Image 0 is what is being drawn: a sprite's frame, or the picture of a group, a camera or the frame.
//
// If it declares them, it is given the uniforms Time (the game's, in seconds), Scale (image 0's pixels to one of the game's)
// and Pass (from 0). A shader is not changed once it is added: a reload makes another.
type Shader struct {
	Name     string             // by which an [Effect] asks for it
	Source   []byte             // nil to read the file of that name, and again when it is saved
	Defaults map[string]Uniform // for the uniforms that an Effect leaves out
	// Passes runs it up to 8 times, each on the result of the last. Zero is taken as 1. After the first pass, image 3 is the
	// picture as it began.
	Passes int
	// Twin does the same in Go, for screenshots with no display. Without one they draw the subject plain, and log that.
	Twin Twin
}

const (
	maxPasses       = 8
	maxExtraImages  = 3
	originalImage   = maxExtraImages - 1 // the index among the extra images of what later passes get as image 3
	shaderExtension = ".kage"
)

// ErrNoShader is the error for a name that is neither a file's nor that of a shader that has been added.
var ErrNoShader = errors.New("there is no shader")

// Shading is a shader with all that it reads, for one [DrawCall].
type Shading struct {
	Shader   *Shader
	Uniforms map[string]Uniform           // those that the game gave; only read them
	Source   image.Rectangle              // the part of the run's texture that is image 0; with no texture, one white pixel
	Images   [maxExtraImages]assets.Image // images 1 to 3; one that is not given has no texture

	id       shadingID
	builtIns [builtInUniforms]float64
}

// The indices of the uniforms that every shader may have.
const (
	timeUniform = iota
	scaleUniform
	passUniform
	builtInUniforms
)

func (s *Shading) setBuiltIns(time, scale float64, pass int) {
	s.builtIns = [...]float64{timeUniform: time, scaleUniform: scale, passUniform: float64(pass)}
}

// isLike reports whether two shadings of one frame draw the same.
func (s *Shading) isLike(other *Shading) bool {
	return s.id == other.id && s.Source == other.Source && s.builtIns == other.builtIns && s.Images == other.Images
}

// Uniform returns a variable's value: the game's, or the shader's default, or a built-in one. It is nil if there is none.
func (s *Shading) Uniform(name string) Uniform {
	if value, ok := s.Uniforms[name]; ok {
		return value
	}
	if value, ok := s.Shader.Defaults[name]; ok {
		return value
	}
	if i := slices.Index([]string{timeUniform: "Time", scaleUniform: "Scale", passUniform: "Pass"}, name); i >= 0 {
		return s.builtIns[i : i+1]
	}
	return nil
}

// shaderLibrary holds the shaders that have been added or read.
type shaderLibrary struct {
	byName  map[string]*knownShader // by cleaned name
	enlarge *Shader                 // for the world under a sharper HUD
}

type knownShader struct {
	shader   *Shader
	fromFile bool
	isStock  bool
	err      error // why its file could not be read, if shader is nil
	warned   bool  // of its having no twin
}

// AddShader adds a shader under its name, in place of any other. A shader in a file needs this only for a twin, defaults or passes.
func (r *Renderer) AddShader(shader Shader) error {
	shader.Name = plaindata.CleanPath(shader.Name)
	if shader.Name == "." {
		return errors.New("the shader's name is empty")
	}
	if shader.Passes < 0 || shader.Passes > maxPasses {
		return fmt.Errorf("%s: there are %d passes, and the limit is %d", shader.Name, shader.Passes, maxPasses)
	}
	known := &knownShader{shader: &shader, fromFile: shader.Source == nil}
	if known.fromFile {
		source, err := r.host.ReadFile(shader.Name)
		if err != nil {
			return err
		}
		shader.Source = append([]byte{}, plaindata.Text(source)...) // not nil, even for an empty file
	}
	r.shaders.byName[shader.Name] = known
	return nil
}

// Shader returns the stock or added shader of a name, or else reads the .kage file at that path.
func (r *Renderer) Shader(name string) (*Shader, error) {
	name = plaindata.CleanPath(name)
	if known := r.shaders.byName[name]; known != nil {
		return known.shader, known.err
	}
	if !strings.EqualFold(path.Ext(name), shaderExtension) {
		hint := plaindata.Hint(name, slices.Sorted(maps.Keys(r.shaders.byName)))
		return nil, fmt.Errorf("%w %q, and the name of a shader's file ends in %s%s", ErrNoShader, name, shaderExtension, hint)
	}
	if err := r.AddShader(Shader{Name: name}); err != nil {
		r.shaders.byName[name] = &knownShader{fromFile: true, err: err} // so that it is not looked for in every frame
		return nil, err
	}
	return r.shaders.byName[name].shader, nil
}

// reloadShader reads a saved file again, if it is a shader that is in use.
func (r *Renderer) reloadShader(name string) {
	known := r.shaders.byName[name]
	switch {
	case known == nil || !known.fromFile:
	case known.shader == nil:
		delete(r.shaders.byName, name)
	default:
		shader := *known.shader
		shader.Source = nil
		r.host.Report(r.AddShader(shader))
	}
}
