package text

import (
	"encoding/binary"
	"maps"
	"math"
)

// The cache's size is counted in bytes of its keys, each of which stands for about 100 bytes of layout.
const (
	smallCache = 1 << 17 // below this, nothing is dropped
	fullCache  = 1 << 21 // what one frame may use without having to lay it all out again in the next
)

// layoutCache keeps layouts, and the errors of those that failed, until they have gone unused and there are too many.
type layoutCache struct {
	entries map[string]*cacheEntry
	size    int
	limit   int
	key     []byte
}

type cacheEntry struct {
	layout   *Layout
	err      error
	lastUsed int // a frame
}

func (c *layoutCache) clear() {
	c.entries = map[string]*cacheEntry{}
	c.size = 0
	c.limit = smallCache
}

// setKey writes all that a layout depends on into one buffer, which a map can be searched with without allocating.
func (c *layoutCache) setKey(content string, style *Style, language string, imageVersion int) {
	key := c.key[:0]
	for _, number := range [...]float64{style.Size, style.Wrap, style.Spacing} {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(number))
	}
	images := -1
	if style.Markup {
		images = imageVersion
	}
	for _, number := range [...]int{style.MaxLines, images, len(style.Fonts)} {
		key = binary.AppendVarint(key, int64(number))
	}
	for _, name := range style.Fonts {
		key = appendString(key, string(name))
	}
	for _, word := range [...]string{string(style.Align), string(style.Direction), language, content} {
		key = appendString(key, word)
	}
	c.key = key
}

func appendString(key []byte, s string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(s))), s...)
}

// find returns the entry for the key that was last set, or nil.
func (c *layoutCache) find(frame int) *cacheEntry {
	entry := c.entries[string(c.key)]
	if entry != nil {
		entry.lastUsed = frame
	}
	return entry
}

// add makes the entry for the key that was last set.
func (c *layoutCache) add(layout *Layout, err error, frame int) *cacheEntry {
	if c.size+len(c.key) > c.limit {
		c.dropUnused(frame)
	}
	entry := &cacheEntry{layout: layout, err: err, lastUsed: frame}
	c.entries[string(c.key)] = entry
	c.size += len(c.key)
	return entry
}

// dropUnused keeps what this frame and the last have used. The limit then leaves as much room again, so that the
// cost of looking is spread over many new entries.
func (c *layoutCache) dropUnused(frame int) {
	maps.DeleteFunc(c.entries, func(key string, entry *cacheEntry) bool {
		unused := entry.lastUsed < frame-1
		if unused {
			c.size -= len(key)
		}
		return unused
	})
	if c.size >= fullCache {
		c.clear()
	}
	c.limit = min(max(2*c.size, smallCache), fullCache+smallCache)
}
