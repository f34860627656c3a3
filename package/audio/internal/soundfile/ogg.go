package soundfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

const (
	maxLinks     = 256
	bytesPerMark = 4 << 10 // at least; how sparse the index is
)

var errNoStart = errors.New("the start of the stream is missing")

// oggLink is one Vorbis stream. A file has several in a chain if it was made by joining files. Streams that run alongside,
// such as a skeleton or a video, are passed over.
type oggLink struct {
	serial      uint32
	start, end  int64 // offsets in the file
	marks       []oggMark
	lastGranule int64

	firstGranule int64 // of the first sample that is decoded; those before 0 are not a part of the sound
	first        int   // the frame of the whole sound at which the link starts
	frames       int
}

// oggMark is a page that holds a whole packet, so that decoding can go on from its granule.
type oggMark struct{ offset, granule int64 }

// frameOf returns the frame of the whole sound that has a granule of the link.
func (l *oggLink) frameOf(granule int64) int { return l.first + int(granule-max(l.firstGranule, 0)) }

func scanOgg(in *cursor) (*Layout, error) {
	links, err := findLinks(in)
	if err != nil {
		return nil, err
	}
	layout := &Layout{}
	for _, link := range links {
		rate, channels, err := measureLink(in, link)
		if err != nil {
			return nil, err
		}
		if layout.Rate != 0 && rate != layout.Rate {
			return nil, fmt.Errorf("it is a chain whose sample rate changes from %d to %d Hz: %s", layout.Rate, rate, howToConvert)
		}
		frames := max(link.lastGranule-max(link.firstGranule, 0), 0)
		if frames > int64(maxFrames-layout.Frames) {
			return nil, errTooLong
		}
		link.first = layout.Frames
		link.frames = int(frames)
		layout.Rate = rate
		layout.Channels = max(layout.Channels, channels)
		layout.Frames += link.frames
	}
	layout.newDecoder = func(in *cursor) decoder { return &oggDecoder{in: in, links: links, channels: layout.Channels} }
	return layout, nil
}

// findLinks goes through the pages of a file, for where each link's are.
func findLinks(in *cursor) (links []*oggLink, err error) {
	var open *oggLink // the link whose last page has yet to come
	for ; in.left() > 0; skipTags(in) {
		if open == nil && len(links) > 0 && !in.startsWith("OggS") {
			break // what follows the sound is of no concern
		}
		if err := refuseOtherCodecs(in); err != nil {
			return nil, err
		}
		page, err := readPage(in)
		if err != nil {
			return nil, err
		}
		if len(links) == 0 && open == nil && page.has(continuesPacket) {
			return nil, errNoStart
		}
		isAlongside := open != nil && open.lastGranule == 0 // streams that run together all begin before any has sound
		if page.has(beginsStream) && bytes.HasPrefix(page.body(), []byte("\x01vorbis")) && !isAlongside {
			open = &oggLink{serial: page.serial, start: page.offset}
			links = append(links, open)
		}
		if len(links) > maxLinks {
			return nil, fmt.Errorf("it is a chain of over %d streams", maxLinks)
		}
		if open == nil || page.serial != open.serial {
			continue
		}
		open.addPage(page)
		if page.has(endsStream) {
			open = nil
		}
	}
	if len(links) == 0 {
		return nil, fmt.Errorf("it holds no Vorbis, or %w", errNoStart)
	}
	return links, nil
}

func (l *oggLink) addPage(page oggPage) {
	l.end = page.offset + int64(len(page.whole))
	if page.granule <= l.lastGranule {
		return
	}
	l.lastGranule = page.granule
	farFromLast := len(l.marks) == 0 || page.offset-l.marks[len(l.marks)-1].offset >= bytesPerMark
	if farFromLast && page.holdsWholePacket() {
		l.marks = append(l.marks, oggMark{offset: page.offset, granule: page.granule})
	}
}

// refuseOtherCodecs fails if the page at the cursor begins a stream of sound that is not Vorbis.
func refuseOtherCodecs(in *cursor) error {
	const nameWithin = 40 // bytes; a stream's first packet starts with its codec's name
	head := in.peek(nameWithin)
	if len(head) < pageHeaderBytes || head[5]&beginsStream == 0 {
		return nil
	}
	names := []string{"Opus", "FLAC", "Speex"}
	i := slices.IndexFunc(names, func(name string) bool { return bytes.Contains(head[pageHeaderBytes:], []byte(name)) })
	if i < 0 {
		return nil
	}
	return fmt.Errorf("it holds %s, and only Vorbis is read: %s", names[i], howToConvert)
}
