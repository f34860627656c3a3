package realm

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/jengine-go/jengine/internal/datatable"
)

// Tables names a realm's data tables: "data/maps" is the file data/maps.json. Maps and Party are required.
type Tables struct {
	Maps, People, Party, Foes, Tiles, Config string
}

// Load reads and checks a realm. Its error lists every fault, one to a line, each with its file, line, row and field.
func Load(fsys fs.FS, tables Tables, opts ...Option) (*World, error) {
	l := &loader{World: &World{options: gather(opts)}}
	if l.options.err != nil {
		return nil, l.options.err
	}
	read := func(role, name string, required bool) (rows []origin, unread bool) {
		if name == "" {
			if required {
				l.fault(origin{}, "tables: the %s table is required", role)
			}
			return nil, required
		}
		t, err := datatable.Read(fsys, name)
		l.ok(origin{}, err)
		if t == nil {
			return nil, true
		}
		if required && len(t.Rows) == 0 && err == nil {
			l.fault(origin{}, "%s: the %s table needs at least one row", name, role)
		}
		for i := range t.Rows {
			rows = append(rows, origin{row: &t.Rows[i]})
		}
		return rows, false
	}

	// Rows refer to each other in circles. So each is made first, and a second pass links it to the rest.
	var links []func()
	each := func(rows []origin, load func(origin) (link func())) {
		for _, o := range rows {
			l.checkID(o)
			links = append(links, load(o))
		}
	}
	var rows []origin
	if rows, unread := read("tiles", tables.Tiles, false); tables.Tiles == "" {
		l.tiles = builtInTiles()
	} else if !unread {
		l.loadTiles(rows)
	}
	rows, l.areas.unread = read("maps", tables.Maps, true)
	each(rows, l.loadArea)
	rows, l.heroes.unread = read("party", tables.Party, true)
	for _, o := range rows {
		l.loadHero(o)
	}
	rows, l.foes.unread = read("foes", tables.Foes, false)
	each(rows, l.loadFoe)
	rows, _ = read("people", tables.People, false)
	each(rows, l.loadPerson)
	rows, unread := read("config", tables.Config, false)
	i := slices.IndexFunc(rows, func(o origin) bool { return o.row.ID == "realm" })
	if i >= 0 {
		l.loadConfig(rows[i])
	} else if l.loadConfig(origin{}); tables.Config != "" && !unread {
		l.fault(origin{}, `%s: the config table needs a row with the id "realm"`, tables.Config)
	}
	l.config.unread = tables.Config != "" && i < 0
	for _, link := range links {
		link()
	}
	l.checkParty(tables.Party)
	if len(l.faults) > 0 {
		return nil, errors.Join(l.faults...)
	}
	return l.World, nil
}

const reservedInIDs = ",;:|>?#"

// loadConfig takes the zero origin for a realm with no config.
func (l *loader) loadConfig(o origin) {
	row := struct {
		Virtues                                    []string
		VirtueStart                                *int
		VirtueMax, StartGold, PartyMax, XPPerLevel int
		StartMap                                   string
		RevealTopics                               bool
		Goal, ScriptSets                           phrases
	}{VirtueMax: 100, PartyMax: 8, RevealTopics: true}
	if o.row != nil {
		decode(l, o, o.row.Data, &row)
	}
	start := *cmp.Or(row.VirtueStart, new(row.VirtueMax/2))
	l.within(o, "virtue_max", row.VirtueMax, 1, maxNumber)
	l.within(o, "virtue_start", start, 0, max(row.VirtueMax, 1))
	l.within(o, "start_gold", row.StartGold, 0, maxNumber)
	l.within(o, "party_max", row.PartyMax, 1, maxSide)
	l.within(o, "xp_per_level", row.XPPerLevel, 0, maxStat)
	for i, name := range row.Virtues {
		if l.ok(o.item("virtues", i), checkName("virtue's name", name)) && slices.Index(row.Virtues, name) < i {
			l.fault(o.item("virtues", i), "the virtue %q is listed twice", name)
		}
	}
	for i, name := range row.ScriptSets {
		l.ok(o.item("script_sets", i), checkFlag(name))
	}
	l.config = config{
		virtues: row.Virtues, virtueStart: start, virtueMax: row.VirtueMax, startGold: row.StartGold, partyMax: row.PartyMax,
		xpPerLevel: row.XPPerLevel, revealTopics: row.RevealTopics, scriptSets: row.ScriptSets, origin: o,
	}
	l.config.goal = l.conditions(o.at("goal"), row.Goal)
	if row.StartMap != "" {
		if a, err := l.areas.find("map", row.StartMap); l.ok(o.at("start_map"), err) {
			l.start = place{a, a.start}
		}
	} else if len(l.areas.all) > 0 {
		l.start = place{l.areas.all[0], l.areas.all[0].start}
	}
}

func (l *loader) checkParty(table string) {
	starters := 0
	for _, h := range l.heroes.all {
		if !h.companion {
			starters++
		}
	}
	if starters == 0 && len(l.heroes.all) > 0 {
		l.fault(origin{}, "%s: every row is a companion, so nobody starts in the party", table)
	}
	if most := l.config.partyMax; starters > most && most > 0 {
		l.ok(l.config.origin.at("party_max"), fmt.Errorf("%d rows of %s start in the party, which holds %d", starters, table, most))
	}
}
