package assets

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/package/assets/internal/aseprite"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxFrames is the most frames that a file or a grid may give one image.
const maxFrames = 1 << 16

// sheet is the frames and clips of one image.
type sheet struct {
	frames []frame
	byName map[string]int // positions in frames
	byStem map[string]int // the same, by name without a file extension; of two with one stem, the first
	clips  map[string]Clip

	slices  []aseprite.Slice
	parts   map[string]*frame // a picture of each slice, which goes by its name and has no position
	isStill bool              // its one frame is the image itself, which then counts as a plain one

	framesListed  int              // in the clips of its files
	unusableClips map[string]error // why some of the file's tags are no clips
	missingPage   string           // a file of a multipack that is not there

	// An XML file beside an image, and a GIF's animation, give frames to an image that a game may be using as a plain one.
	// Only those who ask for such frames get them, or hear what is wrong with them.
	isOptional bool
	fault      error // why they could not be read
	passedOver error // why a file beside the image is not its atlas
}

// frame is one named picture of a sheet.
type frame struct {
	name    string
	image   *Image
	seconds float64 // how long it shows in a clip, or zero if the file does not say
	number  int     // which of an Aseprite sprite's frames it is
}

func newSheet() *sheet {
	return &sheet{
		byName: map[string]int{}, byStem: map[string]int{}, clips: map[string]Clip{},
		parts: map[string]*frame{}, unusableClips: map[string]error{},
	}
}

// add appends a frame, or replaces the one that has its name.
func (s *sheet) add(f frame) {
	if i, ok := s.byName[f.name]; ok {
		s.frames[i] = f
		return
	}
	stem := strings.TrimSuffix(f.name, path.Ext(f.name))
	if _, taken := s.byStem[stem]; !taken {
		s.byStem[stem] = len(s.frames)
	}
	s.byName[f.name] = len(s.frames)
	s.frames = append(s.frames, f)
}

// findFrame looks for a frame by its name, then by its name without a file extension, then by its position,
// and then among the slices.
func (s *sheet) findFrame(name string) (*frame, error) {
	i, ok := s.byName[name]
	if !ok {
		i, ok = s.byStem[name]
	}
	if ok {
		return &s.frames[i], nil
	}
	i, err := strconv.Atoi(name)
	if err == nil && i >= 0 && i < len(s.frames) {
		return &s.frames[i], nil
	}
	switch {
	case s.parts[name] != nil:
		return s.parts[name], nil
	case len(s.frames) == 0:
		return nil, fmt.Errorf("unknown frame %q: %w", name, s.whyEmpty())
	case s.missingPage != "":
		return nil, fmt.Errorf("unknown frame %q: it may be on the page %s, which does not exist", name, s.missingPage)
	case err != nil:
		return nil, fmt.Errorf("unknown frame %q%s", name, plaindata.Hint(name, append(s.names(), slices.Sorted(maps.Keys(s.parts))...)))
	default:
		return nil, fmt.Errorf("unknown frame %q: the frames go from 0 to %d", name, len(s.frames)-1)
	}
}

// whyEmpty explains a sheet that has no frames.
func (s *sheet) whyEmpty() error {
	const plain = "the image has no atlas beside it, and has not been sliced"
	switch {
	case s.fault != nil:
		return s.fault
	case s.passedOver != nil:
		return fmt.Errorf("%s (%w)", plain, s.passedOver)
	default:
		return errors.New(plain)
	}
}

func (s *sheet) names() []string {
	names := make([]string, len(s.frames))
	for i, f := range s.frames {
		names[i] = f.name
	}
	return names
}

func (s *sheet) setSmooth(on bool) {
	for _, f := range s.frames {
		f.image.Texture.Smooth = on
	}
	for _, f := range s.parts {
		f.image.Texture.Smooth = on
	}
}

// sheetOf returns an image's frames, reading its atlas the first time. A plain image has an empty sheet.
func (l *Library) sheetOf(name string) (*sheet, error) {
	if e := l.entries[plaindata.CleanPath(name)]; e != nil && e.sheet != nil {
		return e.sheet, nil
	}
	img, err := l.Image(name)
	if err != nil {
		return nil, err
	}
	e := l.entryOf(name)
	if e.sheet != nil { // it has come with the image
		return e.sheet, nil
	}
	r := newReader(l.host.Assets())
	e.sheet, err = e.readSheet(r, name, img)
	e.files.addAll(r.tried)
	if err != nil {
		l.hasFailed = true
	}
	return e.sheet, err
}

// readSheet reads the frames of an image that came with none. One that the program added takes them only from a JSON file.
func (e *entry) readSheet(r *reader, name string, img *Image) (*sheet, error) {
	if !e.isAdded {
		return r.sheetFor(name, img)
	}
	s, err := r.sheetBeside(name, img, ".json")
	if s == nil && err == nil {
		s = r.emptySheet()
	}
	return s, err
}

// AddFrame names one frame of an image. The image itself need not exist.
func (l *Library) AddFrame(name, frameName string, img *Image) {
	_, err := l.sheetOf(name)
	e := l.entryOf(name)
	if err != nil {
		if e.image != nil { // the image is there, so the error is in its atlas
			l.host.Report(err)
		}
		e.sheet = newSheet()
	}
	f := frame{name: frameName, image: img}
	e.sheet.add(f)
	e.edits.addFrame(f)
	l.version++
}

// Frame returns a frame of an image, or all of the image for "".
func (l *Library) Frame(path, frame string) (*Image, error) {
	if frame == "" {
		return l.Image(path)
	}
	s, err := l.sheetOf(path)
	if err != nil {
		return nil, err
	}
	f, err := s.findFrame(frame)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f.image, nil
}

// Frames returns the names of an image's frames, in the order of its file. A plain image has none, nor has an Aseprite file
// of one frame and no tag. Slices are not listed.
func (l *Library) Frames(path string) ([]string, error) {
	s, err := l.sheetOf(path)
	if err != nil {
		return nil, err
	}
	if s.fault != nil && len(s.frames) == 0 {
		return nil, s.fault
	}
	if s.isPlain() {
		return []string{}, nil
	}
	return s.names(), nil
}

// isPlain reports whether the sheet's only frame is the image itself.
func (s *sheet) isPlain() bool { return s.isStill && len(s.frames) == 1 }

// Tiles returns the frames that package tilemap takes as an image's tiles, in order, or none for an image that it cuts on a grid.
// An animated GIF is cut on a grid, and so is an image with an XML atlas beside it: for that atlas's frames, give its own path.
func (l *Library) Tiles(path string) ([]*Image, error) {
	s, err := l.sheetOf(path)
	if err != nil {
		return nil, err
	}
	if s.isOptional {
		s = l.entryOf(path).edits.frames
	}
	if s == nil || s.isPlain() {
		return nil, nil
	}
	images := make([]*Image, len(s.frames))
	for i, f := range s.frames {
		images[i] = f.image
	}
	return images, nil
}
