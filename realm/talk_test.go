package realm

import (
	"slices"
	"testing"
)

func TestKeywordsGrantAndTeach(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.refuses(func() error { _, err := r.Say("job"); return err })
	must(t, r.Talk())
	same(t, r.State().Talking.Topics, []string{"name", "job"})
	r.says("name", "I am Miller.")
	r.says("  JoB\t", "I grind GRAIN. A BIG JOB, I say.")
	r.raised("reply reply heard heard heard")
	r.says("grain", "The RATS have it.")
	r.says("grain", "The RATS have it.")
	same(t, r.raised("reply heard flag reply")[0], Event{Kind: "reply", Who: "miller", Name: "Miller", Word: "grain", Text: "The RATS have it.", Known: true})
	same(t, r.Flag("told"), 2)
	r.says("grai", replyUnknown)
	same(t, r.raised("reply")[0].Known, false)
	talking := r.State().Talking
	same(t, talking.Topics, []string{"name", "job", "grain", "big", "rats"})
	same(t, talking.All, []string{"name", "job", "look", "grain", "reward", "οδός", "strasse", "nap", "duel", "bye"})
	same(t, talking.Last, replyUnknown)
	r.says("bye", "Farewell.")
	same(t, r.State().Talking, nil)

	r = newTrial(t, `"reveal_topics": false,`, ``)
	must(t, r.Talk())
	same(t, r.State().Talking.Topics, talking.All)
}

func TestWordsMatchInAnyAlphabet(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]string{{"ΟΔΌΣ", "οδός"}, {"STRASSE", "Straße"}, {"МЕЧ", "меч"}, {"É", "e\u0301"}, {"İZ", "iz"}, {"KAPI", "kapı"}, {"剣\u3000", "剣"}} {
		same(t, foldWord(pair[0]), foldWord(pair[1]))
	}
	same(t, slices.Collect(capitalisedWords("I saw the KING's МЕЧ, A McDONALD and «ÉPÉE».")), []string{"king", "меч", "épée"})
}

func TestAnAnswerWithDonePaysOnce(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	must(t, r.Talk())
	r.says("reward", "Ask about the grain.")
	r.do("flag:told")
	r.says("reward", "Find my coin.")
	r.do("flag:coin")
	r.says("reward", "Take this.")
	r.says("reward", "I have paid.")
	loaded := newTrial(t)
	must(t, loaded.Load(saved(t, r.Game)))
	loaded.do("clear:coin")
	loaded.says("reward", "I have paid.")
	same(t, []int{loaded.gold, loaded.virtues[1]}, []int{60, 30})
}

func TestSleepersMumble(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	must(t, r.Talk())
	r.says("nap", "Good night.")
	same(t, r.talking, nil) // he has gone to bed
	r.walk("n")
	must(t, r.Talk())
	r.events = nil
	r.says("grain", replyAsleep)
	same(t, r.raised("reply")[0].Known, false)
}

func TestTalkingAcrossACounter(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	must(t, r.Travel("town", 6, 3)) // two squares off, with only floor between
	r.refuses(r.Talk)
	must(t, r.Travel("town", 4, 1))
	must(t, r.Talk())
	r.says("lamp", replyUnmet)
	r.do("gold+45")
	r.says("lamp", "Sold.")
	same(t, r.gold, 5)
	r.walk("s")
	same(t, r.talking, nil)
}

func TestJoining(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.do("xp+30; join:ox")
	must(t, r.Talk())
	must(t, r.Talk())
	same(t, r.talking.id, "wren")
	r.events = nil
	r.says("join", replyFull)
	r.raised("reply party_full")
	same(t, []int{r.gold, r.Flag("wren_asked")}, []int{10, 0})
	r.do("leave:ox")
	r.says("join", "Gladly.")
	r.raised("left reply flag gold joined")
	same(t, r.State().Party[1], Member{ID: "wren", Name: "Wren", HP: 18, MaxHP: 18, Level: 3, NextXP: 30, Attack: 5, Defense: 1, Reach: 4})
	same(t, len(r.People()), 2)
	r.walk("w")
}
