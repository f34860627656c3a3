package typings_test

import (
	"testing"

	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/typings"
)

func TestAListThatReadsOtherFormsHasThemAll(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	script.Command1(reg.Package("fx"), "fx_set(value)", "", func(render.Uniform) error { return nil })
	wantLines(t, typings.TypeScript(reg), "set(value: { [key: string]: any } | string | number | boolean | any[]): void;")
}
