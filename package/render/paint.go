package render

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// The limits of [Renderer.MakeImage].
const (
	maxMadeSide  = 4096 // pixels
	maxMadeBytes = 512 << 20
)

// painter is what [Renderer.Paint] needs.
type painter struct {
	painting   bool
	paintFrame drawnFrame // stands in for the frame meanwhile
	paintSoft  softwareBackend
	made       map[string]*assets.Image // by MakeImage, under their cleaned names
	madeBytes  int                      // of all their pixels
}

// Paintable makes a clear image to paint in, as its entity is made. The image outlasts the entity.
type Paintable struct {
	Name string   `doc:"By which sprites show it, and the Draw commands' target names it."`
	Size pack.Vec `doc:"Up to 4,096 pixels a side."`
}

// AddTo makes the component a [pack.Part].
func (p Paintable) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, p) }

func (r *Renderer) installPaintable() {
	makeImage := func(_ ecs.Entity, p *Paintable) error {
		_, err := r.MakeImage(p.Name, p.Size)
		return err
	}
	pack.Register(r.host.GivingWay(), pack.Component[Paintable]{
		Key: "paintable", Doc: "Makes an image to paint in.", Default: Paintable{Name: "paint", Size: pack.V(256, 256)},
		OnChange: makeImage,
		OnAdd: func(_ ecs.Entity, p *Paintable) error {
			img, err := r.MakeImage(p.Name, p.Size)
			if err == nil {
				r.ClearImage(img, pack.Color{})
			}
			return err
		},
	})
	all := ecs.NewQuery1[Paintable](r.host.World())
	ImageMissing.On(r.host, func(name string) {
		for e, row := range all.All() {
			if plaindata.CleanPath(row.A.Name) == name {
				_ = makeImage(e, row.A) // its own OnAdd reports the error
			}
		}
	})
}

// MakeImage returns a clear image with a name, which sprites use as they would a path, for [Renderer.Paint] or a [Viewport]
// to draw into. If it has made one of that name and size before, it returns that as it is. The name cannot be that of
// any other image. A side is at most 4,096 pixels. The images last as long as the engine, and together take at most 512 MiB.
// Snapshots and saves hold neither the image nor its pixels.
func (r *Renderer) MakeImage(name string, size pack.Vec) (*assets.Image, error) {
	size = pack.V(math.Round(size.X), math.Round(size.Y))
	if name == "" {
		return nil, errors.New("the image's name is empty")
	}
	if !(min(size.X, size.Y) >= 1 && max(size.X, size.Y) <= maxMadeSide) {
		return nil, fmt.Errorf("the image %q would be %v by %v, and each side must be from 1 to %d", name, size.X, size.Y, maxMadeSide)
	}
	name = plaindata.CleanPath(name)
	img := r.made[name]
	if img != nil && img.Size == size {
		return img, nil
	}
	total := r.madeBytes + bytesPerPixel*int(size.X)*int(size.Y)
	if img != nil {
		total -= bytesPerPixel * int(img.Size.X) * int(img.Size.Y)
	}
	if total > maxMadeBytes {
		return nil, fmt.Errorf("the image %q would take the made images past %d MiB: use a name again, or make one smaller",
			name, maxMadeBytes>>20)
	}
	if img == nil {
		if _, err := r.library.Image(name); err == nil {
			return nil, fmt.Errorf("there is an image %q already, so a new one needs another name", name)
		}
		img = &assets.Image{Texture: &assets.Texture{}}
		if r.made == nil {
			r.made = map[string]*assets.Image{}
		}
		r.made[name] = img
		r.library.Add(name, img)
	}
	r.madeBytes = total
	// A new size is given to the same image, so that the sprites that show it have it at once.
	img.Texture.Pixels = image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	img.Texture.Changed()
	img.Source, img.Size = img.Texture.Pixels.Rect, size
	return img, nil
}

// Paint draws into an image, where it stays. The canvas counts from the image's top left, and is the only one that may be used
// until draw returns. Painting is done at once and in software, so it suits marks and stains, and not a whole picture in every
// frame: use a [Viewport] for that. A shader paints through its twin, and a viewport's image paints nothing.
//
// Paint is a part of the picture, as particles are: it is left out while frames are run again, and a rewind does not undo it.
func (r *Renderer) Paint(img *assets.Image, draw func(c *Canvas)) {
	if r.painting {
		r.host.Report(errors.New("an image was painted while another was"))
		return
	}
	if r.host.Rerunning() || img.Source.Empty() {
		return
	}
	r.recordPaint(pack.Rect{W: img.Size.X, H: img.Size.Y}, draw)

	c := &r.forPaint
	c.begin(&r.paintFrame, img.Texture.Pixels.Rect.Size())
	c.atlas = nil // batches mean nothing in software
	corner := pack.V(float64(img.Source.Min.X), float64(img.Source.Min.Y)).Sub(img.Offset)
	on := place{pixels: img.Source, isInset: true, scale: 1}
	on.matrix.set(corner, 0, pack.V(1, 1))
	c.drawItems(c.fixed, 0, &on)
	picture := c.finish(img.Texture.Pixels.Rect.Size())
	if len(c.vertices) > 0 {
		r.paintSoft.drawInto(r, picture, img.Texture)
		img.Texture.ChangedIn(extentOf(c.vertices).pixelsIn(img.Source))
	}
}

// recordPaint has draw fill r.paintFrame, through a canvas on some area.
func (r *Renderer) recordPaint(area pack.Rect, draw func(c *Canvas)) {
	screen := r.screen
	r.paintFrame.cut(frameLength{})
	r.drawnFrame, r.paintFrame = r.paintFrame, r.drawnFrame
	r.painting, r.screen = true, area
	defer func() {
		r.drawnFrame, r.paintFrame = r.paintFrame, r.drawnFrame
		r.painting, r.screen = false, screen
	}()
	draw(new(r.Screen(0)))
}

// ClearImage sets every pixel of an image to a colour. Like [Renderer.Paint], it does nothing while frames are run again.
func (r *Renderer) ClearImage(img *assets.Image, color pack.Color) {
	if !r.host.Rerunning() {
		draw.Draw(img.Texture.Pixels, img.Source, image.NewUniform(premultiplied(color)), image.Point{}, draw.Src)
		img.Texture.ChangedIn(img.Source)
	}
}
