package light

import (
	"cmp"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// shineOptions is the last argument of Light.shine. Its pointers tell a field that is left out from one that has faded to 0.
type shineOptions struct {
	Light
	Color     *pack.Color `doc:"The default is white."`
	Intensity *float64    `doc:"The default is 1."`
	Falloff   *float64    `doc:"The default is 2."`
}

func (o shineOptions) lightOf(radius float64) Light {
	light := o.withDefaults()
	light.Radius = radius
	light.Color = *cmp.Or(o.Color, &light.Color)
	light.Intensity = *cmp.Or(o.Intensity, &light.Intensity)
	light.Falloff = *cmp.Or(o.Falloff, &light.Falloff)
	return light
}

func (s *System) registerCommands(h *pack.Host) {
	group := h.Commands().Namespace("Light", "light_")
	script.Command1(group, "set_ambient(color)", "Sets the light where no other reaches, for this scene.", func(color pack.Color) error {
		s.Ambient = color
		return nil
	})
	script.Command4(group, "shine(x, y, radius, options?)", "Adds a light with no entity, for this frame. Its options are a light's fields.",
		func(x, y, radius float64, options shineOptions) error {
			return s.shine(pack.V(x, y), options.lightOf(radius))
		})
	script.Query0(group, "ambient()", "The light where no other reaches.", func() (pack.Color, error) { return s.Ambient, nil })
}
