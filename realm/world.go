package realm

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// World is a realm's tables, checked and ready to play. It never changes, so any number of games on any
// goroutines can share one. Make it with [Load].
type World struct {
	areas   index[area]
	people  index[person]
	heroes  index[hero]
	foes    index[foe]
	config  config
	start   place
	options options
}

// config is the config table's row, with its defaults filled in.
type config struct {
	virtues                []string
	virtueStart, virtueMax int
	startGold              int
	partyMax               int
	xpPerLevel             int
	revealTopics           bool
	goal                   []condition // what finishing the game means
	scriptSets             []string    // flags that the game's scripts set
	origin                 origin
	unreadable             bool // the row could not be read, so the names of virtues are not checked
}

// index is a table's rows, in the file's order and by id.
type index[T any] struct {
	all        []*T
	byID       map[string]*T
	unreadable bool // the table could not be read, so what refers to it is not judged
}

func (x *index[T]) add(id string, row *T) {
	if x.byID == nil {
		x.byID = map[string]*T{}
	}
	x.all = append(x.all, row)
	x.byID[id] = row
}

// find returns the row with an id. what is the error's word for such a row.
func (x *index[T]) find(what, id string) (*T, error) {
	if row := x.byID[id]; row != nil {
		return row, nil
	}
	if x.unreadable {
		return nil, errAlreadyReported
	}
	return nil, fmt.Errorf("there is no %s %q%s", what, id, plaindata.Hint(id, slices.Collect(maps.Keys(x.byID))))
}

// findPlace finds a square that can be stood on.
func (w *World) findPlace(id string, p point) (place, error) {
	a, err := w.areas.find("map", id)
	if err != nil {
		return place{}, err
	}
	return place{a, p}, a.checkStandable(p)
}

// person is a row of the people table.
type person struct {
	id, name string
	gid      int
	schedule []scheduleEntry    // by hour
	words    []string           // all that they know, folded, in the order offered
	answers  map[string]*answer // by folded word; keywords, name, job, look and bye are answers too
	absentIf []condition
	origin   origin
}

// scheduleEntry says where a person is from an hour of the day until their next entry.
type scheduleEntry struct {
	hour int
	place
	asleep bool
}

// answer is what a person says and does when they are asked about a word.
type answer struct {
	text      string // the reply when it succeeds
	otherwise string // the reply when a need fails that has no reply of its own
	again     string // the reply once the flag done is set
	needs     []condition
	effects   []effect
	grant     *effect // from the person's grants, or nil
	done      string  // a flag that success sets, or "" if it can succeed any number of times
	origin    origin
}

// stats is what the party's and the foes' rows share. Rows are decoded into it, so its field names are keys in files.
type stats struct {
	Name                                         string
	GID, HP, Attack, Defense, Reach, Move, Speed int
}

// hero is a row of the party table.
type hero struct {
	id string
	stats
	companion bool
}

// foe is a row of the foes table: a group of count fighters that are all alike.
type foe struct {
	id string
	stats
	count, gold, xp int
	onWin, onFlee   []effect
	origin          origin
}

// findVirtue returns a virtue's index in the config.
func (w *World) findVirtue(name string) (int, error) {
	i := slices.Index(w.config.virtues, name)
	if i < 0 && w.config.unreadable {
		return 0, errAlreadyReported
	}
	if i < 0 {
		return 0, fmt.Errorf("there is no virtue %q in the config table%s", name, plaindata.Hint(name, w.config.virtues))
	}
	return i, nil
}
