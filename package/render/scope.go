package render

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Clip cuts off what the entity's children, and all below them, draw outside a box. The box turns and scales with the entity.
// What is cut off takes no clicks.
type Clip struct {
	Size   pack.Vec
	Origin Origin `doc:"The point of the box that is at the entity's position. Empty for the centre."`
}

// Mask shows the entity's children, and all below them, only where the entity itself would be drawn, and hides the entity.
// They must all be in the world, or all be fixed to the screen.
type Mask struct {
	Invert bool `doc:"Shows them everywhere else instead."`
}

// AddTo makes the component a [pack.Part].
func (c Clip) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, c) }

// AddTo makes the component a [pack.Part].
func (m Mask) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, m) }

// scope is the part of a [drawState] that comes from the clips, masks, shaders and parallax of an entity and its ancestors.
type scope struct {
	parallax pack.Vec
	clip     clipID
	shading  shadingID
	group    groupID
}

// entityScopes is the scope of what an entity draws itself, and the scope that its children inherit.
type entityScopes struct {
	own, below scope
	mask       groupID // that the entity is the shape of
}

// scopeKey names an entity's scopes in a frame. What is fixed to the screen has its own.
type scopeKey struct {
	entity ecs.Entity
	fixed  bool
}

// scopeSources is where scopes come from.
type scopeSources struct {
	clips    *ecs.Store[Clip]
	masks    *ecs.Store[Mask]
	effects  *ecs.Store[Effect]
	everUsed bool // one of the three has been added, so a game that has none never looks for them
	parallax func(ecs.Entity) pack.Vec
	anchors  func(ecs.Entity) pack.Vec
}

func (r *Renderer) installScopes() {
	h, sources := r.host.GivingWay(), &r.scopeSources
	sources.clips = pack.Register(h, pack.Component[Clip]{
		Key: "clip", Doc: "Cuts off the entity's children outside a box.", Requires: []string{"transform"},
		Default: Clip{Size: pack.V(32, 32)},
	})
	sources.masks = pack.Register(h, pack.Component[Mask]{
		Key: "mask", Doc: "Shows the entity's children only where the entity would be drawn.", Requires: []string{"transform"},
	})
	noteUse := func(ecs.Entity) { sources.everUsed = true }
	sources.clips.OnAdd(noteUse)
	sources.masks.OnAdd(noteUse)
	sources.effects.OnAdd(noteUse)
}

// UseParallax is how package parallax, or one in its place, has its scenery scroll rightly in every viewport. share returns the
// share of the main view's travel, on each axis, by which the package moves an entity. Other viewports then show the entity,
// and all below it, moved by their own travel. The last call wins.
func (r *Renderer) UseParallax(share func(e ecs.Entity) pack.Vec) { r.scopeSources.parallax = share }

// UseAnchors is how package hud, or one in its place, has a [Clip] follow an anchored panel. shift returns how far from its
// transform the package draws an entity on the screen. The last call wins.
func (r *Renderer) UseAnchors(shift func(e ecs.Entity) pack.Vec) { r.scopeSources.anchors = shift }

// hasScopes reports whether any entity may have a scope.
func (r *Renderer) hasScopes() bool { return r.scopeSources.everUsed || len(r.Viewports) > 0 }

// enterScopes gives the canvas the scope of what an entity draws itself.
func (c *Canvas) enterScopes(scopes entityScopes) {
	if scopes == (entityScopes{}) {
		return
	}
	state := c.currentState()
	state.parallax = scopes.own.parallax
	state.clip = scopes.own.clip
	state.shading = scopes.own.shading
	state.group = scopes.own.group
	c.setState(&state)
	if scopes.mask != 0 {
		c.hold(scopes.mask)
	}
}

// scopesOf returns an entity's scopes. Those that an entity opens are made once a frame, so that its children share them.
func (r *Renderer) scopesOf(e ecs.Entity, fixed bool) entityScopes {
	if e == 0 {
		return entityScopes{}
	}
	if !r.opensScope(e) {
		inherited := r.scopesOf(r.host.Parent(e), fixed).below
		return entityScopes{own: inherited, below: inherited}
	}
	key := scopeKey{entity: e, fixed: fixed}
	scopes, known := r.scopes[key]
	if !known {
		scopes = r.openScopes(e, fixed)
		if r.scopes == nil {
			r.scopes = map[scopeKey]entityScopes{}
		}
		r.scopes[key] = scopes
	}
	return scopes
}

func (r *Renderer) opensScope(e ecs.Entity) bool {
	return r.scopeSources.hasComponent(e) || r.parallaxOf(e) != pack.Vec{}
}

// hasComponent reports whether an entity has a clip, a mask or a shader.
func (s *scopeSources) hasComponent(e ecs.Entity) bool {
	return s.everUsed && (s.clips.Has(e) || s.masks.Has(e) || s.effects.Has(e))
}

func (r *Renderer) parallaxOf(e ecs.Entity) pack.Vec {
	if r.scopeSources.parallax == nil || len(r.Viewports) == 0 {
		return pack.Vec{}
	}
	return r.scopeSources.parallax(e)
}

// openScopes adds an entity's shader, mask and clip to the frame, inside those of its ancestors.
func (r *Renderer) openScopes(e ecs.Entity, fixed bool) entityScopes {
	sources := &r.scopeSources
	own := r.scopesOf(r.host.Parent(e), fixed).below
	if !fixed {
		own.parallax = own.parallax.Add(r.parallaxOf(e))
	}
	if effect := sources.effects.Get(e); effect != nil && !effect.isFilter() {
		own.shading, own.group = r.shadeWith(e, effect, effect.On == OnGroup, own.group)
	}
	scopes := entityScopes{own: own, below: own}
	if mask := sources.masks.Get(e); mask != nil {
		scopes.mask = r.addMask(mask.Invert, own.group)
		scopes.below.group = r.enterGroup(scopes.mask, e)
	}
	if box := sources.clips.Get(e); box != nil {
		var c Canvas
		r.setUpCanvas(&c, e, new(r.transforms.World(e)), nil, fixed)
		c.setState(&drawState{parallax: own.parallax})
		if fixed && sources.anchors != nil {
			c.Shift(sources.anchors(e))
		}
		scopes.below.clip = c.addClip(box.Origin.Place(box.Size), own.clip)
	}
	return scopes
}
