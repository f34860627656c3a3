package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/server/internal/capture"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Replicated is the component of an entity that clients see. They get its name, its tags, its parent if that is replicated too,
// and what the keys name.
type Replicated struct {
	Keys      []string   `doc:"Components, fields as in ship.fuel, and bags as in custom.Stats. With none, the transform."`
	Owner     int        `doc:"The seat that it belongs to, or 0. Its owner always sees it."`
	OwnerKeys []string   `doc:"More keys, which only its owner gets."`
	To        Audience   `doc:"Who else sees it. By default all do."`
	Range     float64    `doc:"For \"near\": how close one of a player's entities must be."`
	Prefab    pack.Asset `doc:"What clients make it from, with all that only they need. The server never reads it."`

	snaps int // counts the calls of Snap
}

// AddTo makes the component a [pack.Part].
func (r Replicated) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, r) }

// Audience says who sees an entity, besides its owner. Whoever may not see an entity sees nothing under it either.
type Audience string

// The audiences.
const (
	ToAll   Audience = "all"
	ToOwner Audience = "owner" // nobody else
	ToNear  Audience = "near"  // those who own an entity within the range
	ToRule  Audience = "rule"  // those for whom a function given to [AddRule] says so
)

// Enum lists the audiences, for scripts and editors.
func (Audience) Enum() []string {
	return []string{string(ToAll), string(ToOwner), string(ToNear), string(ToRule)}
}

func (r *Replicated) isForAll() bool { return r.To == "" || r.To == ToAll }

// plans returns how to read the entity for anyone, and for its owner.
func (r *Replicated) plans(reader *capture.Reader) (public, own *capture.Plan, err error) {
	keys := r.Keys
	if len(keys) == 0 {
		keys = []string{"transform"}
	}
	public, err = reader.Plan(keys)
	if err != nil {
		return nil, nil, plaindata.At("keys", err)
	}
	own, err = reader.Plan(slices.Concat(keys, r.OwnerKeys))
	if err := cmp.Or(err, capture.CheckPrivate(r.OwnerKeys, keys)); err != nil {
		return nil, nil, plaindata.At("owner_keys", err)
	}
	return public, own, nil
}

func (rep *replication) check(_ ecs.Entity, r *Replicated) error {
	switch {
	case r.Owner < 0:
		return plaindata.At("owner", fmt.Errorf("want a seat or 0, got %d", r.Owner))
	case !r.isForAll() && !slices.Contains(r.To.Enum(), string(r.To)):
		return plaindata.At("to", fmt.Errorf("there is no audience %q", r.To))
	case r.To == ToNear && !(r.Range > 0):
		return errors.New(`an entity that is sent to those who are "near" needs a range`)
	}
	_, _, err := r.plans(rep.reader)
	return err
}

// Snap has clients show an entity in its new place at once, and not slide it there.
func (s *System) Snap(e ecs.Entity) error {
	r, err := pack.Need[Replicated](s.host, e)
	if err == nil {
		r.snaps++
	}
	return err
}
