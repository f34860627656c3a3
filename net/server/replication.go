package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/server/internal/capture"
	pack "github.com/jengine-go/jengine/package"
)

// replication works out what each client may see. All that it holds follows from the world, so none of it is the game's state.
type replication struct {
	system *System
	host   *pack.Host
	store  *ecs.Store[Replicated]
	query  *ecs.Query1[Replicated]
	reader *capture.Reader

	tracked []*tracked // by rising ID, as of the last look
	listed  []ecs.Entity
	history history
}

// tracked is one replicated entity as of the last look.
type tracked struct {
	entity      ecs.Entity
	settings    Replicated // with copies of its lists
	ancestor    *tracked   // the nearest that is replicated, or nil
	public, own *wire.Entity

	publicPlan, ownPlan *capture.Plan // nil if its keys are wrong
	tags                []string
	tagsText            string

	// These are for working out who sees it.
	place     pack.Vec
	isPlaced  bool
	judgedFor *onlooker
	isSeen    bool // by that one
}

func newReplication(s *System) *replication {
	h := s.host
	rep := &replication{system: s, host: h, query: ecs.NewQuery1[Replicated](h.World()), reader: capture.NewReader(h, capture.Rules{})}
	rep.store = pack.Register(h.GivingWay(), pack.Component[Replicated]{
		Key: "replicated", Doc: "Shows the entity to a room's clients.", OnAdd: rep.check, CheckChange: rep.check,
	})
	return rep
}

func (rep *replication) useRules(kind Kind) {
	rep.reader = capture.NewReader(rep.host, kind.fieldRules())
	rep.history = history{ticksPerPatch: kind.ticksPerPatch(), maxLag: kind.MaxLag * wire.TicksPerSecond}
}

// look reads every replicated entity, and returns what each seat may see.
func (rep *replication) look() *sights {
	rep.track()
	everything := &wire.View{Entities: make([]*wire.Entity, 0, len(rep.tracked))}
	values := 0
	for _, t := range rep.tracked {
		rep.read(t)
		if t.own != nil && t.public != nil {
			everything.Entities = append(everything.Entities, t.public)
			values += len(t.own.Values)
		}
	}
	if values > wire.MaxValues {
		rep.host.Report(fmt.Errorf("the room's replicated entities have more than %d fields in all, so none is sent", wire.MaxValues))
		everything = &wire.View{}
		rep.tracked = nil
	}
	rep.history.add(rep.system.state.tick, everything)
	return rep.sightsOf(everything)
}

// track brings the list of entities up to date.
func (rep *replication) track() {
	rep.listed = rep.listed[:0]
	for e := range rep.query.All() {
		rep.listed = append(rep.listed, e)
	}
	slices.Sort(rep.listed)
	if slices.EqualFunc(rep.tracked, rep.listed, func(t *tracked, e ecs.Entity) bool { return t.entity == e }) {
		return
	}
	now := make([]*tracked, len(rep.listed))
	for i, e := range rep.listed {
		now[i] = rep.find(e)
		if now[i] == nil {
			now[i] = &tracked{entity: e}
		}
	}
	rep.tracked = now
}

func (rep *replication) find(e ecs.Entity) *tracked {
	i, found := slices.BinarySearchFunc(rep.tracked, e, func(t *tracked, e ecs.Entity) int { return cmp.Compare(t.entity, e) })
	if !found {
		return nil
	}
	return rep.tracked[i]
}

// findNearest returns an entity if it is replicated, or else its nearest ancestor that is, or else nil.
func (rep *replication) findNearest(e ecs.Entity) *tracked {
	for ; e != 0; e = rep.host.Parent(e) {
		if t := rep.find(e); t != nil {
			return t
		}
	}
	return nil
}

// read brings one entity up to date.
func (rep *replication) read(t *tracked) {
	h, e := rep.host, t.entity
	settings := rep.store.Get(e)
	if settings == nil || !rep.adopt(t, settings) { // a script's getter may have destroyed it
		t.public, t.own = nil, nil
		return
	}
	if tags := h.Tags(e); !slices.Equal(tags, t.tags) {
		text, _ := json.Marshal(tags) // a list of text cannot fail
		t.tags, t.tagsText = tags, string(text)
	}
	head := [wire.HeadSize]wire.Value{
		wire.AtName: {Text: h.Name(e)}, wire.AtTags: {Text: t.tagsText}, wire.AtPrefab: {Text: string(t.settings.Prefab)},
		wire.AtOwner: {Number: float64(t.settings.Owner)}, wire.AtSnaps: {Number: float64(t.settings.snaps)},
	}
	parent := h.Parent(e)
	t.ancestor = rep.findNearest(parent)
	isParentSent := t.ancestor != nil && t.ancestor.entity == parent
	if isParentSent {
		head[wire.AtParent].Number = float64(parent)
	}
	inWorld := parent != 0 && !isParentSent
	t.public = t.publicPlan.Read(e, &head, inWorld, t.public)
	if t.ownPlan == t.publicPlan {
		t.own = t.public
	} else {
		t.own = t.ownPlan.Read(e, &head, inWorld, t.own)
	}
}

// adopt copies an entity's settings, which Go code may have changed in place. It reports whether they are sound.
func (rep *replication) adopt(t *tracked, settings *Replicated) bool {
	keys, ownerKeys := t.settings.Keys, t.settings.OwnerKeys
	if t.ownPlan == nil || !slices.Equal(keys, settings.Keys) || !slices.Equal(ownerKeys, settings.OwnerKeys) {
		keys, ownerKeys = slices.Clone(settings.Keys), slices.Clone(settings.OwnerKeys)
		var err error
		t.publicPlan, t.ownPlan, err = settings.plans(rep.reader)
		if err != nil {
			rep.host.Report(fmt.Errorf("replicating %s: %w", rep.host.Describe(t.entity), err))
		}
	}
	t.settings = *settings
	t.settings.Keys, t.settings.OwnerKeys = keys, ownerKeys
	return t.ownPlan != nil
}
