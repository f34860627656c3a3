package online

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Appeared carries each entity that the room has come to show, once it is whole and its references are set.
// [pack.ObjectDestroy] tells when it goes.
var Appeared = pack.NewHook[ecs.Entity]("online.Appeared")

// Replica is the component of an entity that shows one of the room's, with what Online.id and Online.owner give a script.
// The package adds it, and it is only to be read.
// An entity that the game destroys comes back, as all do after a change of scene.
type Replica struct {
	ID    ecs.Entity // the room's own for it, which is what messages call it by
	Owner int        // a seat, or 0

	state     *wire.Entity   `keep:"-"` // what it was last given; nil after a save is loaded
	predictor *pack.Listener `keep:"-"`
	session   int            `keep:"memory"` // the number of the one that it was made in: rooms use the same ids
	isAhead   bool           `keep:"memory"` // a prediction has changed it since
	offset    pack.Vec       `keep:"memory"` // from where it is to where it is drawn, while a correction is smoothed away
}

func (r *Replica) isPredicted(seat int) bool {
	return seat != 0 && r.Owner == seat && r.predictor.Active()
}

// replicas keeps the client's entities like the room's.
type replicas struct {
	host    *pack.Host
	session *session
	store   *ecs.Store[Replica]
	query   *ecs.Query1[Replica]

	byID  map[uint64]ecs.Entity // follows from the components
	stale bool                  // the entities may differ from the view that was last shown
}

func newReplicas(h *pack.Host, s *session) *replicas {
	w := h.World()
	r := &replicas{host: h, session: s, store: ecs.StoreOf[Replica](w), query: ecs.NewQuery1[Replica](w), byID: map[uint64]ecs.Entity{}}
	pack.KeepComponent[Replica](h, "replica")
	pack.Keep(h, "replicas_are_stale", &r.stale)
	r.store.OnAdd(func(e ecs.Entity) {
		if id := uint64(r.store.Get(e).ID); r.byID[id] == 0 { // or else it is a copy
			r.byID[id] = e
		}
	})
	r.store.OnRemove(func(e ecs.Entity) {
		if id := uint64(r.store.Get(e).ID); r.byID[id] == e {
			delete(r.byID, id)
			r.stale = true
		}
	})
	return r
}

func (r *replicas) isStale() bool { return r.stale }
func (r *replicas) markStale()    { r.stale = true }

// reindex follows a restore, which tells no observer.
func (r *replicas) reindex() {
	clear(r.byID)
	for e, row := range r.query.All() {
		r.byID[uint64(row.A.ID)] = e
	}
}

// Entity returns the entity that shows one of the room's, by the room's id for it, or zero if there is none.
func (s *System) Entity(id ecs.Entity) ecs.Entity { return s.replicas.byID[uint64(id)] }

// Owns reports whether an entity shows one that belongs to the client's seat.
func (s *System) Owns(e ecs.Entity) bool {
	replica := s.replicas.store.Get(e)
	return replica != nil && replica.Owner != 0 && replica.Owner == s.Seat()
}

// show makes the entities like the current patch's. The game's callbacks run all through this, so it holds no pointer to a
// component, and makes and announces nothing more once one of them has left the room.
func (r *replicas) show() {
	view, seat, number := r.session.playback.current.view, r.session.seat(), r.session.number
	hasLeft := func() bool { return r.session.number != number }

	r.destroyIf(func(replica *Replica) bool { return !r.canShow(replica, view.Find(uint64(replica.ID))) })
	var appeared []ecs.Entity
	for _, state := range view.All() {
		for _, missing := range r.missingFromTop(view, state) {
			if !hasLeft() {
				appeared = r.spawnInto(appeared, missing)
			}
		}
	}
	for _, state := range view.All() {
		replica := r.store.Get(r.byID[state.ID])
		if replica != nil && (ownerOf(state) != seat || !replica.isPredicted(seat)) {
			r.update(r.byID[state.ID], state)
		}
	}
	mustRelink := r.stale || len(appeared) > 0
	r.stale = false // what could not be made is tried again with the next patch
	// These go last, so that a child which has moved to another parent does not go with its old one.
	r.destroyIf(func(replica *Replica) bool { return view.Find(uint64(replica.ID)) == nil })
	mustRelink = mustRelink || r.stale
	r.stale = hasLeft() || r.stale && len(r.byID) < len(view.All()) // a callback may have destroyed more
	if mustRelink {
		r.relink(view)
	}
	for _, e := range appeared {
		if r.store.Has(e) && !hasLeft() {
			Appeared.EmitTo(r.host, e, e)
		}
	}
}

// canShow reports whether an entity can be given a state, which may be nil. Otherwise it must be made anew.
func (r *replicas) canShow(replica *Replica, state *wire.Entity) bool {
	if replica.state == nil || replica.session != r.session.number {
		return false
	}
	return state == nil || state.Values[wire.AtPrefab] == replica.state.Values[wire.AtPrefab]
}

// missingFromTop lists an entity and its ancestors, as far up as the client lacks them, highest first.
func (r *replicas) missingFromTop(view *wire.View, state *wire.Entity) (missing []*wire.Entity) {
	for state != nil && r.byID[state.ID] == 0 && len(missing) < plaindata.MaxDepth && !slices.Contains(missing, state) {
		missing = append(missing, state)
		state = view.Find(idIn(state.Values[wire.AtParent].Number))
	}
	slices.Reverse(missing)
	return missing
}

// spawnInto makes an entity and appends it to a list, or else reports why it cannot.
func (r *replicas) spawnInto(made []ecs.Entity, state *wire.Entity) []ecs.Entity {
	e, err := r.spawn(state)
	if err != nil {
		r.host.Report(fmt.Errorf("making one of the room's entities: %w", err))
		return made
	}
	return append(made, e)
}

func (r *replicas) spawn(state *wire.Entity) (ecs.Entity, error) {
	description, err := r.describe(state)
	if err != nil {
		return 0, err
	}
	parts := []pack.Part{pack.With(Replica{ID: ecs.Entity(state.ID), Owner: ownerOf(state), state: state, session: r.session.number})}
	if parent := r.parentOf(state); parent != 0 {
		parts = append(parts, pack.Under(parent))
	}
	return r.host.SpawnData(description, parts...)
}

// destroyIf destroys some of the entities, in the order of the room's ids.
func (r *replicas) destroyIf(mustGo func(*Replica) bool) {
	var going []uint64
	for id, e := range r.byID {
		if mustGo(r.store.Get(e)) {
			going = append(going, id)
		}
	}
	slices.Sort(going)
	for _, id := range going {
		r.host.Destroy(r.byID[id])
	}
}

// relink sets every reference and parent again, since the entities that they name have come or gone.
func (r *replicas) relink(view *wire.View) {
	for _, shown := range view.All() {
		e := r.byID[shown.ID]
		if e == 0 {
			continue
		}
		state := r.store.Get(e).state
		if state.Values[wire.AtParent].Number != 0 {
			r.report(state, r.setParent(e, state))
		}
		r.writeParts(e, state, func(at int) bool { return len(state.Layout.Fields[at].References) > 0 }, true)
	}
}

// glide puts each entity where it is between two patches.
func (r *replicas) glide() {
	p, seat := &r.session.playback, r.session.seat()
	next, share := p.next()
	transforms := transform.From(r.host)
	for _, shown := range p.current.view.All() {
		e := r.byID[shown.ID]
		replica := r.store.Get(e)
		if replica == nil || replica.isPredicted(seat) {
			continue
		}
		to := next.Find(shown.ID)
		if t := transforms.Of(e); t != nil {
			wire.Pose(t, shown, to, share)
		}
		if to != shown && share > 0 && shown.Glides(to) {
			r.glideParts(e, shown, to, share)
		}
	}
}

func (r *replicas) parentOf(state *wire.Entity) ecs.Entity {
	return r.byID[idIn(state.Values[wire.AtParent].Number)]
}

func (r *replicas) setParent(e ecs.Entity, state *wire.Entity) error {
	parent := r.parentOf(state)
	if parent == r.host.Parent(e) {
		return nil
	}
	for above := parent; above != 0; above = r.host.Parent(above) {
		if r.host.Parent(above) == e { // it has changed places with a descendant, whose own turn comes
			return cmp.Or(r.host.SetParent(above, 0), r.host.SetParent(e, parent))
		}
	}
	return r.host.SetParent(e, parent)
}

func (r *replicas) report(state *wire.Entity, err error) {
	if err == nil {
		return
	}
	name := fmt.Sprintf("entity %d", state.ID)
	if text := state.Values[wire.AtName].Text; text != "" {
		name = fmt.Sprintf("entity %.64q", text)
	}
	r.host.Report(fmt.Errorf("showing the room's %s: %w", name, err))
}

// idIn returns the ID that a number stands for, or 0 if it is none.
func idIn(number float64) uint64 {
	if number < 1 || number >= plaindata.MaxInteger {
		return 0
	}
	return uint64(number)
}

func ownerOf(state *wire.Entity) int {
	const beyondAnySeat = 1 << 20
	return int(min(idIn(state.Values[wire.AtOwner].Number), beyondAnySeat))
}
