package realm

import (
	"cmp"
	"io/fs"
	"slices"
)

// loadConfigTable loads the config table's row "realm", or the defaults if there is no such table or row.
func (l *loader) loadConfigTable(fsys fs.FS, name string) {
	rows, unreadable := l.readTable(fsys, "config", name, false)
	if i := slices.IndexFunc(rows, func(o origin) bool { return o.row.ID == "realm" }); i >= 0 {
		l.loadConfig(rows[i])
		return
	}
	l.loadConfig(origin{})
	l.config.unreadable = name != ""
	if name != "" && !unreadable {
		l.errorf(origin{}, `%s: the config table needs a row with the id "realm"`, name)
	}
}

// loadConfig sets the config and the starting square from a row. For the zero origin, it sets the defaults.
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
	l.checkRange(o, "virtue_max", row.VirtueMax, 1, maxNumber)
	l.checkRange(o, "virtue_start", start, 0, max(row.VirtueMax, 1))
	l.checkRange(o, "start_gold", row.StartGold, 0, maxNumber)
	l.checkRange(o, "party_max", row.PartyMax, 1, maxFightersPerSide)
	l.checkRange(o, "xp_per_level", row.XPPerLevel, 0, maxStat)
	for i, name := range row.Virtues {
		if l.check(o.element("virtues", i), checkName("virtue's name", name)) && slices.Index(row.Virtues, name) < i {
			l.errorf(o.element("virtues", i), "the virtue %q is listed twice", name)
		}
	}
	for i, name := range row.ScriptSets {
		l.check(o.element("script_sets", i), checkFlag(name))
	}
	l.config = config{
		virtues: row.Virtues, virtueStart: start, virtueMax: row.VirtueMax, startGold: row.StartGold, partyMax: row.PartyMax,
		xpPerLevel: row.XPPerLevel, revealTopics: row.RevealTopics, scriptSets: row.ScriptSets, origin: o,
	}
	l.config.goal = l.loadConditions(o.at("goal"), row.Goal)
	if row.StartMap != "" {
		if a, err := l.areas.find("map", row.StartMap); l.check(o.at("start_map"), err) {
			l.start = place{a, a.start}
		}
	} else if len(l.areas.all) > 0 {
		l.start = place{l.areas.all[0], l.areas.all[0].start}
	}
}
