package assets

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/package/assets/internal/aseprite"
)

// An exported sheet may hold only some of a sprite's frames: those of one tag, or those that are not empty. Its tags and slices
// still count the sprite's own frames, and only the frames' names tell which is which. Aseprite's own names are
// "hero 3.aseprite", "hero #walk 0.aseprite" for a tag's frames, and "hero (arm) 3.aseprite" for split layers.
// People choose other patterns, such as "walk_0" or just "3".

const (
	digits     = "0123456789"
	separators = " #_-.:/|"
	// maxTagName bounds how far back in a frame's name a tag's name is looked for.
	maxTagName = 128
)

var (
	fileExtension = regexp.MustCompile(`\.[A-Za-z]+$`)
	defaultName   = regexp.MustCompile(`(?i) \d+\.ase(prite)?$`)
	// closesGaps matches the versions that moved their tags back over the empty frames: 1.1.8 to 1.2.34, and 1.3 up to beta 14.
	closesGaps = regexp.MustCompile(`^1\.(1\.([89]|1\d)|2-\w+|2\.([12]?\d|3[0-4])|3-beta(\d|1[0-4]))(\D|$)`)
)

// numbering says which of a sprite's frames each frame of a sheet is.
type numbering struct {
	numbers    []int // nil if there is no telling
	firstLayer int   // how many of the frames, from the first, tags play
}

// frameLabel is the parts of a frame's name.
type frameLabel struct {
	series string        // the title and the layer
	tag    *aseprite.Tag // or nil
	number int           // -1 if there is none
	inTag  int           // the same, but 0 where a tag has just one frame, which then gets no number
}

// numberFrames works out a sheet's numbering from its frames' names, and the version of Aseprite that exported it.
// It returns nil if frames are numbered by their positions.
func numberFrames(names []string, tags []aseprite.Tag, version string) *numbering {
	labels := labelsOf(names, tags)
	firstLayer := slices.IndexFunc(labels, func(l frameLabel) bool { return l.series != labels[0].series })
	hasOneSprite := firstLayer < 0 || strings.HasSuffix(labels[0].series, ")")
	if firstLayer < 0 {
		firstLayer = len(labels)
	}
	last := lastTagged(tags)
	isByTag := labels[0].tag != nil && strings.Contains(names[0], "#")
	var numbers []int
	switch {
	case !hasOneSprite: // there is no telling whose a tag is
	case countsFromZero(labels[:firstLayer]) && last < firstLayer: // nothing is missing
		numbers = numbersInSprite(labels, tags, true)
	case closesGaps.MatchString(version) && last < firstLayer && !isByTag:
		numbers = countFrom(0, len(names))
	default:
		numbers = numbersOfPart(labels, firstLayer, tags, defaultName.MatchString(names[0]))
	}
	if numbers == nil && last < len(names) {
		return nil
	}
	return &numbering{numbers: numbers, firstLayer: firstLayer}
}

// numbersOfPart numbers a sheet that may lack some frames, or returns nil.
func numbersOfPart(labels []frameLabel, firstLayer int, tags []aseprite.Tag, hasDefaultNames bool) []int {
	for firstNumber := range 2 {
		if numbers := numbersInTags(labels, firstNumber); numbers != nil {
			return numbers
		}
	}
	// Frames that just count from 0 are one tag that is not named, or else a sprite whose last frames were empty.
	// Aseprite's own names would give the tag, and a whole tag is seldom empty.
	lacksATag := slices.ContainsFunc(tags, func(t aseprite.Tag) bool { return t.From >= firstLayer })
	if countsFromZero(labels) && (lacksATag || !hasDefaultNames) {
		switch starts := startsOfTags(tags, len(labels)); len(starts) {
		case 0:
		case 1:
			return countFrom(starts[0], len(labels))
		default:
			return nil
		}
	}
	numbers := numbersInSprite(labels, tags, hasDefaultNames)
	if len(tags) > 0 && numbers != nil && slices.Min(numbers) > lastTagged(tags) { // the numbers must mean something else
		return nil
	}
	return numbers
}

// numbersInTags takes a frame that names a tag as counting from that tag's start. It returns nil if that does not fit.
func numbersInTags(labels []frameLabel, firstNumber int) []int {
	if !slices.ContainsFunc(labels, func(l frameLabel) bool { return l.tag != nil }) {
		return nil
	}
	numbers := make([]int, len(labels))
	for i, l := range labels {
		numbers[i] = l.inTag - firstNumber
		if numbers[i] < 0 {
			return nil
		}
		if l.tag == nil {
			continue
		}
		numbers[i] += l.tag.From
		if numbers[i] > l.tag.To {
			return nil
		}
	}
	return numbers
}

// numbersInSprite takes each frame's number as its own in the sprite. It returns nil if one has none, or a layer repeats one.
func numbersInSprite(labels []frameLabel, tags []aseprite.Tag, hasDefaultNames bool) []int {
	numbers := make([]int, len(labels))
	seen := map[frameLabel]bool{}
	for i, l := range labels {
		key := frameLabel{series: l.series, number: l.number}
		if l.number < 0 || seen[key] {
			return nil
		}
		seen[key] = true
		numbers[i] = l.number
	}
	// With no frame 0, either that one was empty or the names count from 1, as the pattern {frame1} does.
	highest, last := slices.Max(numbers), lastTagged(tags)
	tagsSpanAll := last == highest-1 && slices.ContainsFunc(tags, func(t aseprite.Tag) bool { return t.From == 0 })
	if slices.Min(numbers) == 1 && last < highest && (tagsSpanAll || !hasDefaultNames) {
		for i := range numbers {
			numbers[i]--
		}
	}
	return numbers
}

func countsFromZero(labels []frameLabel) bool {
	for i, l := range labels {
		if l.number != i {
			return false
		}
	}
	return true
}

func countFrom(first, count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = first + i
	}
	return numbers
}

// lastTagged returns the number of the last frame that is in a tag, or -1.
func lastTagged(tags []aseprite.Tag) int {
	last := -1
	for _, t := range tags {
		last = max(last, t.To)
	}
	return last
}

// startsOfTags returns the frames at which a tag of some length starts.
func startsOfTags(tags []aseprite.Tag, length int) (starts []int) {
	for _, t := range tags {
		if t.To-t.From+1 == length {
			starts = append(starts, t.From)
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

func labelsOf(names []string, tags []aseprite.Tag) []frameLabel {
	byName := map[string]*aseprite.Tag{}
	for i, t := range tags {
		_, isShared := byName[t.Name]
		byName[t.Name] = &tags[i]
		if isShared { // so the name does not tell which
			byName[t.Name] = nil
		}
	}
	labels := make([]frameLabel, len(names))
	for i, name := range names {
		labels[i] = labelOf(fileExtension.ReplaceAllString(name, ""), byName)
	}
	return labels
}

func labelOf(name string, tags map[string]*aseprite.Tag) frameLabel {
	text := strings.TrimRight(name, digits)
	number, err := strconv.Atoi(name[len(text):])
	if err != nil {
		number = -1
	}
	if series, tag := cutTag(name, tags); tag != nil && tag.From == tag.To {
		return frameLabel{series: series, tag: tag, number: number}
	}
	series, tag := cutTag(strings.TrimRight(text, separators), tags)
	return frameLabel{series: series, tag: tag, number: number, inTag: number}
}

// cutTag finds the tag with the longest name that ends some text, and returns what comes before it.
func cutTag(text string, tags map[string]*aseprite.Tag) (before string, tag *aseprite.Tag) {
	for i := max(len(text)-maxTagName, 0); i < len(text); i++ {
		startsAWord := i == 0 || strings.IndexByte(separators, text[i-1]) >= 0
		if tag := tags[text[i:]]; startsAWord && tag != nil {
			return strings.TrimRight(text[:i], separators), tag
		}
	}
	return text, nil
}
