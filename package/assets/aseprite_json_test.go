package assets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

// exported returns a sheet from Aseprite. names are parted by commas, and so are tags, each of which is a name and two frames.
func exported(names, tags string) string {
	var frameList, tagList []string
	for name := range strings.SplitSeq(names, ",") {
		frameList = append(frameList, fmt.Sprintf(`{"filename": %q, "frame": {"w": 1, "h": 1}}`, name))
	}
	for tag := range strings.SplitSeq(tags, ",") {
		parts := strings.Fields(tag)
		tagList = append(tagList, fmt.Sprintf(`{"name": %q, "from": %s, "to": %s}`, parts[0], parts[1], parts[2]))
	}
	return fmt.Sprintf(`{"frames": [%s], "meta": {"app": "https://www.aseprite.org/", "frameTags": [%s]}}`,
		strings.Join(frameList, ","), strings.Join(tagList, ","))
}

func TestTagsCountTheSpritesOwnFrames(t *testing.T) {
	// want has the positions that each tag plays, "none" for one that is not in the sheet, or "unknown".
	for _, c := range []struct{ about, names, tags, want string }{
		{"all of it", "h 0.ase,h 1.ase,h 2.ase", "a 0 0,b 1 2", "0 12"},
		{"an empty frame", "h 0.ase,h 2.ase,h 3.ase,h 4.ase", "a 0 1,b 2 3", "0 12"},
		{"an empty first frame", "h 1.ase,h 2.ase,h 3.ase", "a 0 1,b 2 3", "0 12"},
		{"an empty first frame, untagged", "h 1.ase,h 2.ase,h 3.ase", "a 1 2", "01"},
		{"an empty last frame", "h 0.ase,h 1.ase,h 2.ase", "a 0 0,b 1 3", "0 12"},
		{"an empty tag", "h 0.ase,h 3.ase", "a 0 0,b 1 2,c 3 3", "0 none 1"},
		{"one tag", "h #b 0.ase,h #b 1.ase", "a 0 1,b 2 3,in 3 3", "none 01 1"},
		{"one tag with an empty frame", "h #b 0.ase,h #b 2.ase", "a 0 1,b 2 4", "none 01"},
		{"one tag of one frame", "h #hit2.ase", "a 0 1,hit2 2 2", "none 0"},
		{"one tag, unnamed", "0,1,2", "a 0 1,b 2 4", "none 012"},
		{"one of two tags, unnamed", "0,1", "a 0 1,b 2 3", "unknown unknown"},
		{"an empty first tag", "h 2.ase,h 3.ase", "a 0 1,b 2 3", "none 01"},
		{"selected frames, which count from 0", "h 0.ase,h 1.ase", "a 0 2,b 3 4", "none 01"},
		{"split tags", "h #a 0.ase,h #a 1.ase,h #b 0.ase,h #b 1.ase", "a 1 2,b 5 6", "01 23"},
		{"split tags that overlap", "h #a 0.ase,h #a 1.ase,h #b 0.ase,h #b 1.ase", "a 0 1,b 1 2", "01 13"},
		{"split layers", "h (x) 0.ase,h (x) 2.ase,h (y) 0.ase,h (y) 1.ase,h (y) 2.ase", "a 0 1,b 2 2", "0 1"},
		{"{tag}_{tagframe}", "a_0,a_2,b_0,b_1", "a 0 2,b 3 4", "01 23"},
		{"{tag}_{tagframe1}", "b_1,b_2", "a 0 2,b 3 4", "none 01"},
		{"{tag}:{tagframe}", "a:0,a:2,b:0", "a 0 2,b 3 3", "01 2"},
		{"{tag} {frame}", "a 0,b 2,b 3", "a 0 1,b 2 3", "0 12"},
		{"{frame1}", "1,2,3,4", "a 0 0,b 1 2", "0 12"},
		{"{title} {frame1}.{extension}", "h 1.ase,h 2.ase,h 3.ase", "a 0 0,b 1 2", "0 12"},
		{"{frame100}", "100,101,102", "a 0 0,b 1 2", "0 12"},
		{"{frame}_{layer}", "0_Layer 1,1_Layer 1,2_Layer 1", "a 0 0,b 1 2", "0 12"},
		{"{tag}", "a,b,b", "a 0 0,b 1 2", "0 12"},
		{"tags with numbers for names", "h 0.ase,h 1.ase,h 2.ase", "1 0 0,2 1 2", "0 12"},
		{"keys that a tool has sorted", "h 10.ase,h 8.ase,h 9.ase", "a 8 10", "120"},
	} {
		l := libraryOf(t, map[string]string{"x.png": lettered, "x.json": exported(c.names, c.tags)})
		names, err := l.Frames("x.png")
		if err != nil {
			t.Fatalf("%s: %v", c.about, err)
		}
		var got []string
		for tag := range strings.SplitSeq(c.tags, ",") {
			clip, err := l.Clip("x.png", strings.Fields(tag)[0])
			played := ""
			for _, frame := range clip.Frames {
				played += fmt.Sprint(slices.Index(names, frame))
			}
			for word, cause := range map[string]string{"none": "none of its frames is in the sheet", "unknown": "do not tell which"} {
				if err != nil && strings.Contains(err.Error(), cause) {
					played = word
				}
			}
			got = append(got, played)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: the tags play %q, want %q", c.about, got, c.want)
		}
	}
}

func TestSomeVersionsMoveTheirTagsOverEmptyFrames(t *testing.T) {
	const moved, own = "h 2.ase,h 3.ase", "h 2.ase"
	for version, want := range map[string]string{
		"1.1.7": own, "1.1.8": moved, "1.2-beta12": moved, "1.2.9-x64": moved, "1.2.34.1": moved, "1.2.35": own, "1.2.40-x64": own,
		"1.3-beta14-x64": moved, "1.3-beta15": own, "1.3-rc1": own, "1.3.2": own,
	} {
		_, l := withAtlas(t, strings.Replace(exported("h 0.ase,h 2.ase,h 3.ase", "a 1 2"), `"app"`, `"version": "`+version+`", "app"`, 1))
		if clip, err := l.Clip("art/x.png", "a"); err != nil || strings.Join(clip.Frames, ",") != want {
			t.Errorf("from version %s, the tag plays %v, %v", version, clip.Frames, err)
		}
	}
}

const paddedExport = `{"frames": {
  "h 2.aseprite": {"frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "spriteSourceSize": {"x": 1, "y": 2, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 4}}},
 "meta": {"slices": [{"name": "Pivot", "keys": [
   {"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 0, "y": 0}},
   {"frame": 2, "bounds": {"x": 2, "y": 1, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 3}}]},
  {"name": "all", "keys": [{"bounds": {"w": 4, "h": 4}, "center": {"x": 1, "y": 2, "w": 2, "h": 1}, "pivot": {"x": 0, "y": 0}}]}]}}`

func TestInnerPaddingAndSlicesOfAnExport(t *testing.T) {
	_, l := withAtlas(t, paddedExport)
	img := wantFrame(t, l, "art/x.png", "0", "fg")
	if img.Offset != pack.V(1, 2) || img.Size != pack.V(4, 4) || img.Pivot != pack.V(0.25, 0.5) || img.Borders.Top != 2 || img.Borders.Right != 1 {
		t.Errorf("the frame is %+v", img)
	}
	if part := wantFrame(t, l, "art/x.png", "Pivot", "g"); part.Offset != pack.V(0, 1) || part.Size != pack.V(2, 2) {
		t.Errorf("the slice is %+v", part)
	}
	_, err := l.Frame("art/x.png", "al")
	enginetest.Contains(t, err, `did you mean "all"`)
}
