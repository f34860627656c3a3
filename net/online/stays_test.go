package online_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
)

func threeThings(h *pack.Host) {
	for _, name := range []string{"A", "B", "C"} {
		h.Spawn(pack.Name(name), server.Replicated{})
	}
}

func TestLeavingFromAnyCallbackLeavesNothingBehind(t *testing.T) {
	hooks := map[string]pack.Hook[ecs.Entity]{"made": pack.ObjectAdd, "appeared": online.Appeared, "destroyed": pack.ObjectDestroy}
	for name, hook := range hooks {
		t.Run(name, func(t *testing.T) {
			g := start(t, server.Kind{}, threeThings)
			c := g.Client(net.BadLine{})
			hook.On(c.Host, func(ecs.Entity) { c.Online.Leave() })
			for _, later := range []pack.Hook[ecs.Entity]{pack.ObjectAdd, online.Appeared} {
				later.On(c.Host, func(e ecs.Entity) {
					if c.Online.Status() == online.Left && c.Name(e) != "A" {
						t.Errorf("%s has come from a room that was left", c.Name(e))
					}
				})
			}
			g.Ask(c, "room", online.Options{})
			g.room.Destroy(g.room.Find("A"))
			g.Steps(30)
			if c.Online.Status() != online.Left || c.World().Len() != 0 {
				t.Errorf("it is %s, with %d entities", c.Online.Status(), c.World().Len())
			}
		})
	}
}

func TestNoEntityOfOneRoomStandsForAnothers(t *testing.T) {
	g := start(t, server.Kind{}, threeThings)
	c := g.join(net.BadLine{})
	c.AddTag(c.Find("A"), "from the first room")
	var inFirstRoom pack.Snapshot
	if err := c.Snapshot(&inFirstRoom); err != nil {
		t.Fatal(err)
	}
	g.Ask(c, "room", online.Options{Private: true})
	if err := c.Restore(&inFirstRoom); err != nil {
		t.Fatal(err)
	}
	g.Steps(30)
	if old := c.Tagged("from the first room"); len(old) != 0 || c.World().Len() != 3 || c.Online.Status() != online.Joined {
		t.Errorf("it is %s, and %d of its %d entities are old", c.Online.Status(), len(old), c.World().Len())
	}
}

func TestEachFailedJoinIsAnnounced(t *testing.T) {
	f := startFake(t)
	failures := 0
	online.StatusChanged.On(f.Host, func(status online.Status) {
		if status == online.Failed {
			failures++
		}
	})
	for range 3 {
		f.join()
		f.line.Emit(net.Event{Kind: net.EventClose})
		f.Frames(2)
	}
	if failures != 3 {
		t.Errorf("%d of 3 were announced", failures)
	}
}

// A lobby switches scene as soon as it has a seat, and the room greets the player at once.
func TestMessagesWaitForTheSceneThatHasBeenAskedFor(t *testing.T) {
	for _, transition := range []pack.TransitionKind{"", pack.TransitionFade} {
		t.Run(fmt.Sprintf("with the transition %q", transition), func(t *testing.T) {
			g := start(t, server.Kind{}, func(h *pack.Host) {
				threeThings(h)
				server.Joined.On(h, func(seat int) {
					for _, name := range []string{"hand", "typo", "typo", "turn"} {
						h.Report(server.From(h).Send(seat, name, nil))
					}
				})
			})
			var heard []string
			c := g.Client(net.BadLine{}, jengine.WithScene("table", func(h *pack.Host) error {
				online.On(h, "hand", func(struct{}) { heard = append(heard, fmt.Sprint("hand, with ", h.World().Len())) })
				return nil
			}))
			c.StartSyncTest()
			online.On(c.Host, "turn", func(struct{}) { heard = append(heard, "turn") })
			online.StatusChanged.On(c.Host, func(status online.Status) {
				if status == online.Joined {
					c.Report(c.GoWithOptions("table", 0, pack.GoOptions{Transition: pack.Transition{Kind: transition}}))
				}
			})
			pack.Keep(c.Host, "heard", &heard)
			g.Ask(c, "room", online.Options{})
			g.Steps(60)
			if !slices.Equal(heard, []string{"hand, with 3", "turn"}) {
				t.Errorf("it has heard %q", heard)
			}
			if log := c.Logged.String(); strings.Count(log, "nothing listens") != 1 || !strings.Contains(log, "typo") {
				t.Errorf("the log is %s", log)
			}
		})
	}
}

func TestAListThatARestoreHasBroughtBackIsAnswered(t *testing.T) {
	g := start(t, server.Kind{}, threeThings)
	c := g.join(net.BadLine{Delay: 50 * time.Millisecond})
	var answers []string
	online.List(c.Host, "local:", func(rooms []net.RoomInfo, err error) { answers = append(answers, fmt.Sprint(len(rooms), err)) })
	var asking pack.Snapshot
	if err := c.Snapshot(&asking); err != nil {
		t.Fatal(err)
	}
	g.Until("an answer", func() bool { return len(answers) == 1 })
	if err := c.Restore(&asking); err != nil {
		t.Fatal(err)
	}
	g.Until("another", func() bool { return len(answers) == 2 })
	if !slices.Equal(answers, []string{"1 <nil>", "1 <nil>"}) {
		t.Error(answers)
	}
}
