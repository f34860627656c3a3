package storage_test

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/storage"
)

func TestAStructThatHidesEverythingIsRefused(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	type purse struct{ gems int }
	type party struct{ Purses map[string][]*purse }
	if err := storage.Save(g.Host, "a", 7); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		`save "a": storage_test.purse has no exported field`: storage.Save(g.Host, "a", purse{gems: 3}),
		`purses: storage_test.purse has no exported field`:   storage.Save(g.Host, "a", &party{}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	var kept int
	if _, err := storage.Load(g.Host, "a", &kept); err != nil || kept != 7 {
		t.Errorf("the old save is now %d: %v", kept, err)
	}
}

func TestTypesThatMarshalThemselvesComeBack(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	type bank struct {
		Opened time.Time
		Gold   big.Int
		Seen   map[string]struct{}
		Branch *bank
	}
	saved := bank{Opened: time.Unix(86400, 0), Gold: *big.NewInt(1 << 60), Seen: map[string]struct{}{"vault": {}}}
	if err := storage.Save(g.Host, "a", saved); err != nil {
		t.Fatal(err)
	}
	var got bank
	if _, err := storage.Load(g.Host, "a", &got); err != nil || !got.Opened.Equal(saved.Opened) || got.Gold.Cmp(&saved.Gold) != 0 || len(got.Seen) != 1 {
		t.Errorf("got %v: %v", got, err)
	}
}

func TestLoadingIntoANilPointerIsAnError(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	if _, err := storage.Load[int](g.Host, "a", nil); err == nil || !strings.Contains(err.Error(), "nil pointer") {
		t.Errorf("got %v", err)
	}
}
