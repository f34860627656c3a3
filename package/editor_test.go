package pack_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

type lampMode string

func (lampMode) Enum() []string { return []string{"steady", "flicker"} }

type editorLamp struct {
	MaxPower float64 `doc:"In watts."`
	Bulbs    uint8
	On       bool
	Note     string
	Offset   pack.Vec
	Tint     pack.Color
	Image    pack.Asset
	Mode     lampMode
	Switch   pack.Ref
	Area     struct{ W, H float64 } `doc:"What it lights."`
	Pattern  []int
	Limit    *float64
	Secret   int `json:"-"`
}

func lampHost(t *testing.T, install func(*pack.Host)) (*pack.Host, error) {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{pack.New(pack.Meta{Name: "lamps"}, func(h *pack.Host) error {
		pack.Register(h, pack.Component[editorLamp]{Key: "desk_lamp", Default: editorLamp{MaxPower: 40, Tint: pack.RGB(0xffcc00), Mode: "steady"}})
		install(h)
		return nil
	})}})
	if err == nil {
		t.Cleanup(h.Close)
	}
	return h, err
}

func TestFormIsDerivedAndHandWrittenWins(t *testing.T) {
	t.Parallel()
	h, err := lampHost(t, func(h *pack.Host) {
		h.Editor().AmendForm(pack.Form{Key: "desk_lamp", Category: "Lighting", Fields: []pack.FormField{
			{Key: "bulbs", Label: "Bulb count", Doc: "How many.", Min: 1, Max: math.Inf(1), Default: 2},
			{Key: "note", Options: []string{"new", "old"}},
			{Key: "max_power", Max: 100, Step: 5},
		}})
	})
	if err != nil {
		t.Fatal(err)
	}
	got, err := h.Editor().Form("desk_lamp")
	want := pack.Form{Key: "desk_lamp", Label: "Desk lamp", Category: "Lighting", Fields: []pack.FormField{
		{Key: "max_power", Label: "Max power", Doc: "In watts.", Kind: pack.FieldNumber, Default: 40.0, Max: 100, Step: 5},
		{Key: "bulbs", Label: "Bulb count", Doc: "How many.", Kind: pack.FieldInteger, Default: 2.0, Min: 1, Max: math.Inf(1)},
		{Key: "on", Label: "On", Kind: pack.FieldFlag, Default: false},
		{Key: "note", Label: "Note", Kind: pack.FieldEnum, Default: "", Options: []string{"new", "old"}},
		{Key: "offset", Label: "Offset", Kind: pack.FieldVec, Default: map[string]any{"x": 0.0, "y": 0.0}},
		{Key: "tint", Label: "Tint", Kind: pack.FieldColor, Default: "#ffcc00"},
		{Key: "image", Label: "Image", Kind: pack.FieldAsset, Default: ""},
		{Key: "mode", Label: "Mode", Kind: pack.FieldEnum, Default: "steady", Options: []string{"steady", "flicker"}},
		{Key: "switch", Label: "Switch", Kind: pack.FieldEntity, Default: ""},
		{Key: "area.w", Label: "Area w", Doc: "What it lights.", Kind: pack.FieldNumber, Default: 0.0},
		{Key: "area.h", Label: "Area h", Doc: "What it lights.", Kind: pack.FieldNumber, Default: 0.0},
		{Key: "pattern", Label: "Pattern", Kind: pack.FieldData, Default: []any{}},
		{Key: "limit", Label: "Limit", Kind: pack.FieldNumber},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestEditorMistakesFailTheHost(t *testing.T) {
	t.Parallel()
	field := func(f pack.FormField) func(*pack.Host) {
		return func(h *pack.Host) { h.Editor().AmendForm(pack.Form{Key: "desk_lamp", Fields: []pack.FormField{f}}) }
	}
	action := pack.Action{Label: "Dim", Run: func(ecs.Entity) error { return nil }}
	for want, install := range map[string]func(*pack.Host){
		`did you mean "desk_lamp"`:      func(h *pack.Host) { h.Editor().AmendForm(pack.Form{Key: "desklamp"}) },
		`did you mean "bulbs"`:          field(pack.FormField{Key: "bulb"}),
		"Min must be below":             field(pack.FormField{Key: "bulbs", Min: 3}),
		"300 is out of range":           field(pack.FormField{Key: "bulbs", Default: 300}),
		"cannot be shown as color":      field(pack.FormField{Key: "on", Kind: pack.FieldColor}),
		"both a label and a function":   func(h *pack.Host) { h.Editor().AddAction(pack.Action{Label: "Dim"}) },
		`"Dim" is already in the toolb`: func(h *pack.Host) { h.Editor().AddAction(action); h.Editor().AddAction(action) },
		"needs a title":                 func(h *pack.Host) { h.Editor().AddPanel(pack.Panel{}) },
	} {
		if _, err := lampHost(t, install); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "package lamps") {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestActionsAndPanelsEndWithTheirOwner(t *testing.T) {
	t.Parallel()
	h, err := lampHost(t, func(*pack.Host) {})
	if err != nil {
		t.Fatal(err)
	}
	e := h.Spawn(pack.With(editorLamp{}))
	h.For(e).Editor().AddAction(pack.Action{Label: "Break", Run: func(ecs.Entity) error { panic("glass") }})
	h.For(e).Editor().AddPanel(pack.Panel{Title: "Wiring"})
	if err := h.Editor().Actions()[0].Run(e); err == nil || !strings.Contains(err.Error(), "glass") {
		t.Errorf("a panic gave %v", err)
	}
	if got := h.ComponentsOf(e); !reflect.DeepEqual(got, []string{"desk_lamp"}) {
		t.Errorf("components: %v", got)
	}
	h.Destroy(e)
	if ed := h.Editor(); len(ed.Actions())+len(ed.Panels()) != 0 {
		t.Errorf("left over: %v, %v", ed.Actions(), ed.Panels())
	}
}
