package render

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Effect is the "shader" component, which draws an entity, a camera or the frame through a [Shader] of some name.
// Hiding its entity turns it off.
//
// The stock shaders, with their uniforms and the defaults of those, are:
//
//	greyscale  Amount 1
//	grade      Brightness 0, Contrast 1, Saturation 1, Tint white
//	vignette   Amount 0.6, Radius 0.5 (where it starts; 1 is a corner), Color black
//	pixelate   Size 4
//	blur       Radius 4
//	bloom      Threshold 0.6, Strength 1, Radius 12
//	scanlines  Amount 0.3, Size 2 (from one line to the next)
type Effect struct {
	Name     string             `doc:"A .kage file, or greyscale, grade, vignette, pixelate, blur, bloom or scanlines."`
	On       EffectSubject      `doc:"What is drawn through it. The default is entity."`
	Uniforms map[string]Uniform `doc:"The shader's variables, by name. Each is a number, a boolean, a vec, a color or a list of those."`
	Images   []pack.Asset       `doc:"Up to three, which the shader reads as images 1 to 3."`
	Order    int                `doc:"Of several on a camera or the frame, the lowest is applied first."`

	added int // how many were added before it, which settles ties of Order
}

// EffectSubject is what an [Effect] is applied to.
type EffectSubject string

// The subjects. The empty one is taken as OnEntity.
const (
	// OnEntity is each sprite and shape of the entity and of all below it, by itself. A nearer shader takes its place.
	// A shader of several passes is applied as with OnGroup.
	OnEntity EffectSubject = "entity"
	// OnGroup is the picture that the entity and all below it make together. It is as large as the camera's view.
	OnGroup EffectSubject = "group"
	// OnCamera is the picture of the viewport that the entity is, or is below. With none it is all of the world, without the HUD.
	OnCamera EffectSubject = "camera"
	// OnFrame is everything.
	OnFrame EffectSubject = "frame"
)

// Enum lists the subjects, for files and editors.
func (EffectSubject) Enum() []string { return strings.Fields("entity group camera frame") }

// AddTo makes the component a [pack.Part].
func (f Effect) AddTo(h *pack.Host, e ecs.Entity) {
	f.Uniforms = maps.Clone(f.Uniforms) // so that one value can be given to many entities, and then changed on each
	for name, value := range f.Uniforms {
		f.Uniforms[name] = slices.Clone(value)
	}
	if old := ecs.Get[Effect](h.World(), e); old != nil {
		f.added = old.added
	}
	ecs.Set(h.World(), e, f)
}

// isFilter reports whether the effect is for a camera or the frame, and not for what its entity draws.
func (f *Effect) isFilter() bool { return f.On == OnCamera || f.On == OnFrame }

// filter is a shader on a camera or on the frame.
type filter struct {
	subject  EffectSubject
	viewport ecs.Entity // zero for the frame, and for all of the world
	shading  shadingID
	order    int
	added    int
}

// filters sorts into the order of applying.
type filters []filter

func (fs filters) Len() int      { return len(fs) }
func (fs filters) Swap(i, j int) { fs[i], fs[j] = fs[j], fs[i] }
func (fs filters) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(fs[i].order, fs[j].order), cmp.Compare(fs[i].added, fs[j].added)) < 0
}

// installEffects registers the component, and returns the function that gives a frame its filters.
func (r *Renderer) installEffects() (addFilters func()) {
	r.addStockShaders()
	pack.FileSaved.On(r.host, r.reloadShader)
	check := func(_ ecs.Entity, effect *Effect) error {
		if r.host.Resuming() { // a script that has yet to run again may make its images
			return nil
		}
		return r.checkEffect(effect)
	}
	r.scopeSources.effects = pack.Register(r.host.GivingWay(), pack.Component[Effect]{
		Key: "shader", Doc: "Draws the entity, a camera or the frame through a shader.", Default: Effect{Name: "greyscale"},
		OnAdd: check, CheckChange: check,
	})
	count := 0
	pack.Keep(r.host, "effects_added", &count)
	r.scopeSources.effects.OnAdd(func(e ecs.Entity) {
		count++
		r.scopeSources.effects.Get(e).added = count
	})
	all := ecs.NewQuery1[Effect](r.host.World())
	return func() {
		for e, row := range all.All() {
			if row.A.isFilter() && !r.inheritedStyle(e).Hidden {
				r.addFilter(e, row.A)
			}
		}
		sort.Sort(&r.filters)
	}
}

// checkEffect finds what is wrong with an effect, short of compiling its shader.
func (r *Renderer) checkEffect(effect *Effect) error {
	shading, err := r.shadingOf(effect)
	if err != nil || !r.shaders.byName[shading.Shader.Name].isStock {
		return err
	}
	defaults := shading.Shader.Defaults
	for _, name := range slices.Sorted(maps.Keys(effect.Uniforms)) {
		if defaults[name] == nil {
			return fmt.Errorf("%s has no uniform %q%s", effect.Name, name, plaindata.Hint(name, slices.Sorted(maps.Keys(defaults))))
		}
		if given, wanted := len(effect.Uniforms[name]), len(defaults[name]); given != wanted {
			return fmt.Errorf("the uniform %s of %s was given %d numbers, and takes %d", name, effect.Name, given, wanted)
		}
	}
	return nil
}

// shadingOf finds an effect's shader and images.
func (r *Renderer) shadingOf(effect *Effect) (shading Shading, err error) {
	if effect.Name == "" {
		return shading, errors.New("the shader's name is empty")
	}
	if len(effect.Images) > maxExtraImages {
		return shading, fmt.Errorf("there are %d images, and a shader takes at most %d", len(effect.Images), maxExtraImages)
	}
	for i, name := range effect.Images {
		img, err := r.imageNamed(string(name), "")
		if err != nil {
			return shading, err
		}
		shading.Images[i] = *img
	}
	shading.Uniforms = effect.Uniforms
	shading.Shader, err = r.Shader(effect.Name)
	return shading, err
}

// addShading adds an entity's effect to the frame. If it cannot, it reports why, and returns zero.
func (r *Renderer) addShading(e ecs.Entity, effect *Effect) shadingID {
	shading, err := r.shadingOf(effect)
	if err != nil {
		r.reportOf(e, err)
		return 0
	}
	shading.id = shadingID(len(r.shadings) + 1)
	shading.setBuiltIns(r.host.Time(), 1, 0)
	r.shadings = append(r.shadings, shading)
	return shading.id
}

// shadeWith returns the shading and the group of what is drawn through an effect: each item by itself, or all in a new group.
func (r *Renderer) shadeWith(e ecs.Entity, effect *Effect, together bool, within groupID) (shadingID, groupID) {
	id := r.addShading(e, effect)
	if id != 0 && (together || r.shadings[id-1].Shader.Passes > 1) {
		return 0, r.enterGroup(r.addGroup(group{kind: shadedGroup, parent: within, shading: id}), e)
	}
	return id, within
}

func (r *Renderer) addFilter(e ecs.Entity, effect *Effect) {
	f := filter{subject: effect.On, shading: r.addShading(e, effect), order: effect.Order, added: effect.added}
	if effect.On == OnCamera {
		f.viewport = r.viewportAbove(e)
	}
	if f.shading != 0 {
		r.filters = append(r.filters, f)
	}
}

// viewportAbove returns the nearest entity, from one up, that has a viewport, or zero.
func (r *Renderer) viewportAbove(e ecs.Entity) ecs.Entity {
	for e != 0 && !slices.ContainsFunc(r.Viewports, func(v Viewport) bool { return v.Entity == e }) {
		e = r.host.Parent(e)
	}
	return e
}

// SetUniform sets one variable of an entity's shader.
func (r *Renderer) SetUniform(e ecs.Entity, name string, value ...float64) error {
	effect, err := pack.Need[Effect](r.host, e)
	if err != nil {
		return err
	}
	if old := effect.Uniforms[name]; len(old) == len(value) && len(old) > 0 {
		copy(old, value)
		return nil
	}
	if err := r.checkEffect(&Effect{Name: effect.Name, Uniforms: map[string]Uniform{name: slices.Clone(value)}}); err != nil {
		return err
	}
	if effect.Uniforms == nil {
		effect.Uniforms = map[string]Uniform{}
	}
	effect.Uniforms[name] = slices.Clone(value)
	return nil
}
