package realm

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	saveVersion = 1
	maxSaveSize = 16 << 20
)

var errSaveSize = fmt.Errorf("the save is larger than %d MiB", maxSaveSize>>20)

type saveFile struct {
	Version int            `json:"version"`
	Map     string         `json:"map"`
	X       int            `json:"x"`
	Y       int            `json:"y"`
	Minutes int            `json:"minutes"`
	Steps   int            `json:"steps"`
	Gold    int            `json:"gold"`
	Party   []savedMember  `json:"party"`
	Flags   map[string]int `json:"flags"`
	Virtues map[string]int `json:"virtues"`
	Heard   []string       `json:"heard"`
	Paused  bool           `json:"paused,omitempty"`
	Talking string         `json:"talking,omitempty"`
	Last    string         `json:"last,omitempty"`
	Random  string         `json:"random"`
}

type savedMember struct {
	ID    string `json:"id"`
	HP    int    `json:"hp"`
	Level int    `json:"level"`
	XP    int    `json:"xp"`
}

// Save returns the game as JSON, with a format version and the state of the dice. It fails during a battle.
func (g *Game) Save() ([]byte, error) {
	if g.battle != nil {
		return nil, errors.New("the game cannot be saved during a battle")
	}
	random, err := g.random.MarshalBinary()
	if err != nil {
		return nil, err
	}
	s := saveFile{
		Version: saveVersion, Map: g.at.area.id, X: g.at.x, Y: g.at.y, Minutes: int(g.clock), Steps: g.steps, Gold: g.gold,
		Flags: g.flags, Virtues: map[string]int{}, Heard: append([]string{}, g.heard...), Paused: g.paused, Last: g.last,
		Random: hex.EncodeToString(random),
	}
	for _, m := range g.party {
		s.Party = append(s.Party, savedMember{m.id, m.hp, m.level, m.xp})
	}
	for i, name := range g.world.config.virtues {
		s.Virtues[name] = g.virtues[i]
	}
	if g.talking != nil {
		s.Talking = g.talking.id
	}
	save, err := json.Marshal(s)
	if len(save) > maxSaveSize {
		return nil, errSaveSize
	}
	return save, err
}

// Load restores a save, and abandons any battle. It raises no events. If it fails, nothing has changed.
func (g *Game) Load(save []byte) error {
	if len(save) > maxSaveSize {
		return errSaveSize
	}
	file, err := plaindata.ParseJSON("the save", save)
	if err != nil {
		return err
	}
	fields, _ := file.Data.(map[string]any)
	if version, ok := fields["version"].(float64); !ok {
		return errors.New("this is not a realm's save: it has no version")
	} else if version != saveVersion {
		return fmt.Errorf("the save is of version %v, and this engine reads version %d", version, saveVersion)
	}
	for _, key := range []string{"map", "x", "y", "minutes", "party", "random"} {
		if fields[key] == nil {
			return fmt.Errorf("the save has no %q", key)
		}
	}
	var s saveFile
	if err := file.Locate(script.Decode(file.Data, &s)); err != nil {
		return err
	}
	restored, err := g.world.restore(&s)
	if err != nil {
		return fmt.Errorf("the save does not fit this realm: %w", err)
	}
	defer g.begin().finish()
	g.progress = restored
	return nil
}

// restore lets a save outlive a change of balance: health and virtues are cut to today's limits, and a new virtue
// has its starting value.
func (w *World) restore(s *saveFile) (progress, error) {
	l := &loader{World: w}
	var top origin
	p := progress{clock: clock(s.Minutes), steps: s.Steps, gold: s.Gold, paused: s.Paused, flags: map[string]int{}}
	var err error
	p.at, err = w.place(s.Map, point{s.X, s.Y})
	l.ok(top.at("map"), err)
	l.within(top, "minutes", s.Minutes, 0, maxNumber)
	l.within(top, "steps", s.Steps, 0, maxNumber)
	l.within(top, "gold", s.Gold, 0, maxNumber)
	if len(s.Party) < 1 || len(s.Party) > maxSide {
		l.fault(top.at("party"), "want 1 to %d members, got %d", maxSide, len(s.Party))
		s.Party = nil
	}
	for i, saved := range s.Party {
		o := top.item("party", i)
		l.within(o, "hp", saved.HP, 0, maxNumber)
		l.within(o, "level", saved.Level, 1, maxLevel)
		l.within(o, "xp", saved.XP, 0, maxNumber)
		if h, err := w.heroes.find("party member", saved.ID); l.ok(o, err) {
			if slices.ContainsFunc(p.party, func(m member) bool { return m.hero == h }) {
				l.fault(o, "%q is in the party twice", h.id)
			}
			m := newMember(h, saved.Level)
			m.hp, m.xp = min(m.hp, saved.HP), saved.XP
			p.party = append(p.party, m)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Flags)) {
		l.ok(top.at("flags"), checkFlag(name))
		if l.within(top.at("flags"), name, s.Flags[name], -maxNumber, maxNumber); s.Flags[name] != 0 {
			p.flags[name] = s.Flags[name]
		}
	}
	p.virtues = slices.Repeat([]int{w.config.virtueStart}, len(w.config.virtues))
	for _, name := range slices.Sorted(maps.Keys(s.Virtues)) {
		l.within(top.at("virtues"), name, s.Virtues[name], 0, maxNumber)
		if i, err := w.virtue(name); l.ok(top.at("virtues"), err) {
			p.virtues[i] = min(s.Virtues[name], w.config.virtueMax)
		}
	}
	p.heard = s.Heard
	if s.Talking != "" {
		p.talking, err = w.people.find("person", s.Talking)
		p.last = s.Last
		l.ok(top.at("talking"), err)
	}
	if random, err := hex.DecodeString(s.Random); err != nil || p.random.UnmarshalBinary(random) != nil {
		l.ok(top.at("random"), plaindata.Mismatch("the state of the dice", s.Random))
	}
	return p, errors.Join(l.faults...)
}
