package assets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// edits is what the program has done to an image's frames and clips.
type edits struct {
	grid   *Grid           // from Slice
	frames *sheet          // from AddFrame, or nil
	clips  map[string]Clip // from AddClip, as they were given
}

func (e *edits) addFrame(f frame) {
	if e.frames == nil {
		e.frames = newSheet()
	}
	e.frames.add(f)
}

func (e *edits) addClip(name string, clip Clip) {
	if e.clips == nil {
		e.clips = map[string]Clip{}
	}
	clip.Frames = slices.Clone(clip.Frames) // the caller may use its lists again
	clip.Durations = slices.Clone(clip.Durations)
	e.clips[name] = clip
}

// addTo gives a sheet the program's frames and clips.
func (e *edits) addTo(s *sheet) error {
	if e.frames != nil {
		for _, f := range e.frames.frames {
			s.add(f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.clips)) {
		resolved, err := s.resolveClip(e.clips[name])
		if err != nil {
			return fmt.Errorf("clip %q: %w", name, err)
		}
		s.clips[name] = resolved
	}
	return nil
}

// fileSaved reads again all that came from a file.
func (l *Library) fileSaved(file string) {
	if l.hasFailed { // this may be the file that was missing or bad, so those who asked for it should ask again
		l.hasFailed = false
		l.version++
	}
	for _, name := range slices.Sorted(maps.Keys(l.entries)) {
		e := l.entries[name]
		if !e.files[file] {
			continue
		}
		r := newReader(l.host.Assets())
		img, s, err := e.readAgain(r, name)
		e.files.addAll(r.tried) // after an error too: an atlas may be saved before a new page that it names
		if err != nil {
			l.host.Report(fmt.Errorf("%w; the old picture stays", err))
			continue
		}
		e.image = img
		e.sheet = s
		l.version++
	}
}

// readAgain makes a new image and a new sheet in the way that the entry's were made. It changes nothing.
func (e *entry) readAgain(r *reader, name string) (img *Image, s *sheet, err error) {
	img = e.image
	if !e.isAdded {
		img, s, err = r.open(name)
		if err != nil {
			return nil, nil, err
		}
		img.Texture.Smooth = e.image.Texture.Smooth
	}
	switch {
	case e.sheet == nil:
		return img, nil, nil
	case e.edits.grid != nil:
		s, err = gridSheet(img, *e.edits.grid)
		err = inFile(name, err)
	case s == nil:
		s, err = e.readSheet(r, name, img)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := s.whyNotInPlaceOf(e.sheet); err != nil {
		return nil, nil, err
	}
	s.setSmooth(img.Texture.Smooth)
	return img, s, inFile(name, e.edits.addTo(s))
}

// whyNotInPlaceOf returns an error if a save has spoiled the file that gave an older sheet its frames.
// A file that is still empty, or was cut short at its start, shows only as being no atlas.
func (s *sheet) whyNotInPlaceOf(old *sheet) error {
	if old.fault != nil || old.passedOver != nil || len(old.frames) == 0 {
		return nil
	}
	return cmp.Or(s.fault, s.passedOver)
}
