package online_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
)

func TestJoiningOrListingWithoutThePackageSaysWhatToAdd(t *testing.T) {
	const want = "jengine.WithPackages(net.New(), online.New())"
	g := enginetest.Start(t)
	err := online.From(g.Host).Join("local:", "race", online.Options{})
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("Join gives %v", err)
	}
	online.List(g.Host, "local:", func([]net.RoomInfo, error) { t.Error("the list was answered") })
	g.WantError(want)
}

func TestAStructWithOnlyPrivateFieldsIsNotSent(t *testing.T) {
	type score struct{ points int }
	type board struct{ Scores []score }
	g := enginetest.Start(t, jengine.WithPackages(net.New(net.WithDialer(new(net.MockTransport).Dial)), online.New()))
	client := online.From(g.Host)

	for place, err := range map[string]error{
		`the message "score"`: client.Send("score", score{3}),
		"scores.0":            client.Send("board", board{Scores: []score{{3}}}),
		"player":              client.Join("local:", "race", online.Options{Player: &score{3}}),
		"match.best":          client.Join("local:", "race", online.Options{Match: map[string]any{"best": score{3}}}),
	} {
		if err == nil || !strings.Contains(err.Error(), place+": online_test.score has no exported field to send") {
			t.Errorf("want a refusal at %s, got %v", place, err)
		}
	}
	if err := client.Send("ready", struct{}{}); err != nil {
		t.Errorf("a struct with nothing to lose is refused: %v", err)
	}
}
