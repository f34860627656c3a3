package assets

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

const maxFrames = 1 << 16

// sheet is the frames and clips of one image.
type sheet struct {
	frames []frame
	index  map[string]int
	stems  map[string]int // by name without a file extension
	clips  map[string]Clip
}

type frame struct {
	name    string
	image   *Image
	seconds float64 // zero if the file gives none
}

func newSheet() *sheet {
	return &sheet{index: map[string]int{}, stems: map[string]int{}, clips: map[string]Clip{}}
}

func (s *sheet) add(f frame) {
	if i, ok := s.index[f.name]; ok {
		s.frames[i] = f
		return
	}
	stem := strings.TrimSuffix(f.name, path.Ext(f.name))
	if _, taken := s.stems[stem]; !taken {
		s.stems[stem] = len(s.frames)
	}
	s.index[f.name], s.frames = len(s.frames), append(s.frames, f)
}

func (s *sheet) find(name string) (*frame, error) {
	i, ok := s.index[name]
	if !ok {
		i, ok = s.stems[name]
	}
	if ok {
		return &s.frames[i], nil
	}
	i, err := strconv.Atoi(name)
	switch {
	case len(s.frames) == 0:
		return nil, fmt.Errorf("unknown frame %q: the image has no atlas beside it, and has not been sliced", name)
	case err != nil:
		return nil, fmt.Errorf("unknown frame %q%s", name, plaindata.Hint(name, s.names()))
	case i < 0 || i >= len(s.frames):
		return nil, fmt.Errorf("unknown frame %q: the frames go from 0 to %d", name, len(s.frames)-1)
	}
	return &s.frames[i], nil
}

func (s *sheet) names() []string {
	names := make([]string, len(s.frames))
	for i, f := range s.frames {
		names[i] = f.name
	}
	return names
}

// sheet returns an image's frames, reading its atlas the first time. A plain image has an empty sheet.
func (l *Library) sheet(name string) (*sheet, error) {
	key := plaindata.CleanPath(name)
	if s := l.sheets[key]; s != nil {
		return s, nil
	}
	img, err := l.Image(name)
	if err == nil && l.sheets[key] == nil {
		var s *sheet
		s, err = readSibling(l.host.Assets(), name, img)
		l.keep(name, nil, s)
	}
	return l.sheets[key], err
}

// AddFrame names one frame of an image. The image itself need not exist.
func (l *Library) AddFrame(name, frameName string, img *Image) {
	s, err := l.sheet(name)
	if err != nil {
		if l.images[plaindata.CleanPath(name)] != nil { // the image is there, so its atlas is at fault
			l.host.Report(err)
		}
		s = newSheet()
		l.keep(name, nil, s)
	}
	s.add(frame{name: frameName, image: img})
	l.version++
}

// Frame returns a frame of an image, or all of the image for "".
func (l *Library) Frame(path, frame string) (*Image, error) {
	if frame == "" {
		return l.Image(path)
	}
	s, err := l.sheet(path)
	if err != nil {
		return nil, err
	}
	f, err := s.find(frame)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f.image, nil
}

// Frames returns the names of an image's frames, in the order of its file. A plain image has none.
func (l *Library) Frames(path string) ([]string, error) {
	s, err := l.sheet(path)
	if err != nil {
		return nil, err
	}
	return s.names(), nil
}
