package realm

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	saveVersion = 1
	maxSaveSize = 16 << 20
)

var errSaveSize = fmt.Errorf("the save is larger than %d MiB", maxSaveSize>>20)

// saveFile is the format of a save. Players keep saves, so no key may change: Save writes the keys in the json tags,
// and Load reads by the same tags.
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

// savedMember is a party member in a save. The rest of their figures follow from their row and their level.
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
	s, err := g.toSaveFile()
	if err != nil {
		return nil, err
	}
	save, err := json.Marshal(s)
	if len(save) > maxSaveSize {
		return nil, errSaveSize
	}
	return save, err
}

// toSaveFile returns all of the game but its battle. The result shares the game's flags.
func (g *Game) toSaveFile() (saveFile, error) {
	random, err := g.random.MarshalBinary()
	if err != nil {
		return saveFile{}, err
	}
	s := saveFile{
		Version: saveVersion, Map: g.at.area.id, X: g.at.x, Y: g.at.y, Minutes: int(g.clock), Steps: g.steps, Gold: g.gold,
		Flags: g.flags, Virtues: map[string]int{}, Heard: append([]string{}, g.heard...), Paused: g.paused, Last: g.lastReply,
		Random: hex.EncodeToString(random),
	}
	for _, m := range g.party {
		s.Party = append(s.Party, savedMember{ID: m.id, HP: m.hp, Level: m.level, XP: m.xp})
	}
	for i, name := range g.world.config.virtues {
		s.Virtues[name] = g.virtues[i]
	}
	if g.talking != nil {
		s.Talking = g.talking.id
	}
	return s, nil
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
	version, ok := fields["version"].(float64)
	if !ok {
		return errors.New("this is not a realm's save: it has no version")
	}
	if err := checkSaveVersion(version); err != nil {
		return err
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
	defer g.beginAction().endAction()
	g.progress = restored
	return nil
}

func checkSaveVersion(version float64) error {
	if version != saveVersion {
		return fmt.Errorf("the save is of version %v, and this engine reads version %d", version, saveVersion)
	}
	return nil
}

// restore checks a save against the world, and returns the progress that it holds. A save outlives a change of
// balance: health and virtues are cut to today's limits, and a new virtue has its starting value.
func (w *World) restore(save *saveFile) (progress, error) {
	l := &loader{World: w}
	var root origin
	restored := progress{clock: clock(save.Minutes), steps: save.Steps, gold: save.Gold, heard: save.Heard, paused: save.Paused}
	var err error
	restored.at, err = w.findPlace(save.Map, point{save.X, save.Y})
	l.check(root.at("map"), err)
	l.checkRange(root, "minutes", save.Minutes, 0, maxNumber)
	l.checkRange(root, "steps", save.Steps, 0, maxNumber)
	l.checkRange(root, "gold", save.Gold, 0, maxNumber)
	restored.party = l.restoreParty(root.at("party"), save.Party)
	restored.flags = l.restoreFlags(root.at("flags"), save.Flags)
	restored.virtues = l.restoreVirtues(root.at("virtues"), save.Virtues)
	if save.Talking != "" {
		restored.talking, err = w.people.find("person", save.Talking)
		l.check(root.at("talking"), err)
		restored.lastReply = save.Last
	}
	random, err := hex.DecodeString(save.Random)
	if err == nil {
		err = restored.random.UnmarshalBinary(random)
	}
	if err != nil {
		l.check(root.at("random"), plaindata.Mismatch("the state of the dice", save.Random))
	}
	return restored, errors.Join(l.errs...)
}

func (l *loader) restoreParty(o origin, members []savedMember) (party []member) {
	if len(members) < 1 || len(members) > maxFightersPerSide {
		l.errorf(o, "want 1 to %d members, got %d", maxFightersPerSide, len(members))
		return nil
	}
	for i, saved := range members {
		where := o.at(strconv.Itoa(i))
		l.checkRange(where, "hp", saved.HP, 0, maxNumber)
		l.checkRange(where, "level", saved.Level, 1, maxLevel)
		l.checkRange(where, "xp", saved.XP, 0, maxNumber)
		h, err := l.heroes.find("party member", saved.ID)
		if !l.check(where, err) {
			continue
		}
		if slices.ContainsFunc(party, func(m member) bool { return m.hero == h }) {
			l.errorf(where, "%q is in the party twice", h.id)
		}
		m := newMember(h, saved.Level)
		m.hp = min(m.hp, saved.HP)
		m.xp = saved.XP
		party = append(party, m)
	}
	return party
}

func (l *loader) restoreFlags(o origin, saved map[string]int) map[string]int {
	flags := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(saved)) { // sorted, so that errors come in a fixed order
		l.check(o, checkFlag(name))
		l.checkRange(o, name, saved[name], -maxNumber, maxNumber)
		if saved[name] != 0 {
			flags[name] = saved[name]
		}
	}
	return flags
}

func (l *loader) restoreVirtues(o origin, saved map[string]int) []int {
	virtues := slices.Repeat([]int{l.config.virtueStart}, len(l.config.virtues))
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		l.checkRange(o, name, saved[name], 0, maxNumber)
		if i, err := l.findVirtue(name); l.check(o, err) {
			virtues[i] = min(saved[name], l.config.virtueMax)
		}
	}
	return virtues
}
