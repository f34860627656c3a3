package assets

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets/internal/aseprite"
)

// AsepriteSlices returns where each of Aseprite's slices is in a frame, counted from its top left, as for hit boxes. A slice that is
// hidden in the frame is left out. The frame "" is the first.
func (l *Library) AsepriteSlices(path, frame string) (map[string]pack.Rect, error) {
	s, err := l.sheetOf(path)
	if err != nil {
		return nil, err
	}
	number := 0
	if frame != "" || len(s.frames) > 0 {
		f, err := s.findFrame(cmp.Or(frame, "0"))
		if err != nil {
			return nil, inFile(path, err)
		}
		number = f.number
	}
	found := map[string]pack.Rect{}
	for _, slice := range s.slices {
		if b := keyAt(slice, number).Bounds; !b.Empty() {
			found[slice.Name] = pack.Rect{X: float64(b.Min.X), Y: float64(b.Min.Y), W: float64(b.Dx()), H: float64(b.Dy())}
		}
	}
	return found, nil
}

// keyAt returns what a slice is in one of the sprite's frames. Before its first key, it is empty.
func keyAt(slice aseprite.Slice, number int) aseprite.SliceKey {
	next := sort.Search(len(slice.Keys), func(i int) bool { return slice.Keys[i].Frame > number })
	if next == 0 {
		return aseprite.SliceKey{}
	}
	return slice.Keys[next-1]
}

// addSlices gives the frames their pivots and borders, and cuts out a picture of each slice.
func (s *sheet) addSlices(all []aseprite.Slice) error {
	if err := checkFrameCount(len(s.frames) + len(all)); err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, slice := range all {
		if !seen[slice.Name] { // of two with one name, the first stays
			seen[slice.Name] = true
			sort.SliceStable(slice.Keys, func(i, j int) bool { return slice.Keys[i].Frame < slice.Keys[j].Frame })
			s.slices = append(s.slices, slice)
		}
	}
	s.takePivotsAndBorders()
	return s.cutOutSlices()
}

// takePivotsAndBorders gives each frame what a slice says about all of it. A sheet of many parts says nothing of that kind.
func (s *sheet) takePivotsAndBorders() {
	pivots := s.onlySlice(func(key aseprite.SliceKey) bool { return key.Pivot != nil })
	if i := slices.IndexFunc(s.slices, func(slice aseprite.Slice) bool { return strings.EqualFold(slice.Name, "pivot") }); i >= 0 {
		pivots = s.slices[i]
	}
	centers := s.onlySlice(func(key aseprite.SliceKey) bool { return !key.Center.Empty() })
	for _, f := range s.frames {
		if key := keyAt(pivots, f.number); key.Pivot != nil && !key.Bounds.Empty() {
			f.image.Pivot = pivotAt(vecOf(key.Bounds.Min.Add(*key.Pivot)), f.image.Size)
		}
		if key := keyAt(centers, f.number); key.Bounds.Min == (image.Point{}) && vecOf(key.Bounds.Max) == f.image.Size {
			f.image.Borders = bordersAround(key.Center, key.Bounds.Size())
		}
	}
}

// onlySlice returns the slice that has a key of some kind. If there is none, or more than one, it returns an empty slice.
func (s *sheet) onlySlice(isOfKind func(aseprite.SliceKey) bool) aseprite.Slice {
	var found []aseprite.Slice
	for _, slice := range s.slices {
		if slices.ContainsFunc(slice.Keys, isOfKind) {
			found = append(found, slice)
		}
	}
	if len(found) != 1 {
		return aseprite.Slice{}
	}
	return found[0]
}

// cutOutSlices makes a picture of each slice, from the first frame that it shows in.
func (s *sheet) cutOutSlices() error {
	inOrder := slices.Clone(s.frames)
	sort.SliceStable(inOrder, func(i, j int) bool { return inOrder[i].number < inOrder[j].number })
	var cuts []cut
	var numbers []int
	for _, slice := range s.slices {
		for _, key := range slice.Keys {
			i := sort.Search(len(inOrder), func(i int) bool { return inOrder[i].number >= key.Frame })
			if i == len(inOrder) {
				break
			}
			if shown := keyAt(slice, inOrder[i].number); !shown.Bounds.Empty() {
				cuts = append(cuts, cutOfSlice(slice.Name, shown, inOrder[i].image))
				numbers = append(numbers, inOrder[i].number)
				break
			}
		}
	}
	images, err := cutOut(cuts)
	for i, img := range images {
		s.parts[cuts[i].name] = &frame{name: cuts[i].name, image: img, number: numbers[i]}
	}
	return err
}

// cutOfSlice returns the part of a frame that a slice covers. What lies outside the frame's stored pixels is clear.
func cutOfSlice(name string, key aseprite.SliceKey, from *Image) cut {
	trimmedAt := image.Pt(int(from.Offset.X), int(from.Offset.Y))
	wanted := key.Bounds.Sub(trimmedAt)
	stored := wanted.Intersect(image.Rectangle{Max: from.Source.Size()})
	size := key.Bounds.Size()
	c := cut{
		name: name, region: region{from: from, stored: stored},
		size: size, offset: stored.Min.Sub(wanted.Min), borders: bordersAround(key.Center, size),
	}
	if key.Pivot != nil {
		c.pivot = pivotAt(vecOf(*key.Pivot), vecOf(size))
	}
	return c
}
