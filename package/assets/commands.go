package assets

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (l *Library) registerCommands() {
	p := l.host.Commands().Namespace("Assets", "assets_")
	script.Query2(p, "size(image, frame?)", "The size in pixels of an image, or of one of its frames.",
		func(path, frame string) (pack.Vec, error) {
			img, err := l.Frame(path, frame)
			if err != nil {
				return pack.Vec{}, err
			}
			return img.Size, nil
		})
	script.Query1(p, "frames(image)", "The names of an image's frames, in order.", l.Frames)
	script.Command1(p, "preload(image)", "Reads an image and its atlas in the background.", func(path string) error {
		l.Preload(path)
		return nil
	})
	script.Command2(p, "set_smooth(image, on)", "Says whether an image is blended, or kept sharp, when it is scaled.", l.SetSmooth)
	script.Command2(p, "slice(image, grid)", "Cuts an image into frames of one size, named from \"0\".", l.Slice)
	script.Command3(p, "add_clip(image, name, clip)", "Names a run of an image's frames, for an animation to play.", l.AddClip)

	added := l.host.GivingWay().Commands().Namespace("Assets", "assets_")
	script.Query2(added, "aseprite_slices(image, frame?)", "Where each of Aseprite's slices is in a frame, by name, from its top left.",
		l.AsepriteSlices)
}
