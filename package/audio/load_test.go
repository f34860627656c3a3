package audio_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestAFileThatFailedIsReadAgain(t *testing.T) {
	t.Parallel()
	const wav = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00\x01\x00\x02\x00"
	files := fstest.MapFS{"assets/other.txt": {}}
	r := start(t, jengine.WithProject(files))
	_, err := r.Sound("late.wav")
	enginetest.Contains(t, err, "late.wav")

	files["assets/late.wav"] = &fstest.MapFile{Data: []byte(wav[:20])} // as if still being written
	_, err = r.Sound("late.wav")
	enginetest.Contains(t, err, "late.wav: reading WAV")
	if _, again := r.Sound("late.wav"); !errors.Is(again, err) {
		t.Errorf("the same damaged file was decoded again: %v", again)
	}

	files["assets/late.wav"].Data = []byte(wav)
	sound, err := r.Sound("late.wav")
	if err != nil {
		t.Fatal(err)
	}
	delete(files, "assets/late.wav")
	if again, err := r.Sound("late.wav"); again != sound {
		t.Errorf("the sound was not kept: %v", err)
	}
}

func TestFilesThatCannotBeOpenedAreNamed(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	huge := filepath.Join(folder, "huge.wav")
	if err := errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, 257<<20)); err != nil {
		t.Fatal(err)
	}
	r := start(t, jengine.WithAssets(os.DirFS(folder)))
	r.PlayMusic("huge.wav")
	r.WantError("huge.wav", "limit of 256 MiB")
	r.PlayMusic("../huge.wav")
	r.WantError("../huge.wav", "leads out")
	_, err := r.Sound("hug.wav")
	enginetest.Contains(t, err, `did you mean "huge.wav"`)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}
