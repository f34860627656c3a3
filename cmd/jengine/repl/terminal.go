package repl

import (
	"bufio"
	"io"
	"os"

	"golang.org/x/term"
)

const (
	ctrlC = 3
	// discardKeys end a line as Ctrl+C should: Ctrl+E goes to its end, where "^C" is typed before Enter.
	discardKeys = "\x05^C\r"
)

// terminal is an input with line editing and history.
type terminal struct {
	file   *os.File
	screen io.Writer
	keys   *keyboard
	editor *term.Terminal
}

// newTerminal reads keys from in, and draws the line on screen.
func newTerminal(in *os.File, screen io.Writer, past *history) *terminal {
	keys := &keyboard{reader: bufio.NewReader(in)}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, screen}, "")
	past.skip = func() bool { return keys.discarded }
	editor.History = past
	return &terminal{file: in, screen: screen, keys: keys, editor: editor}
}

// readLine has the terminal in raw mode only while it reads. So while a line runs, Ctrl+C is an interrupt.
func (t *terminal) readLine(prompt string) (string, error) {
	fd := int(t.file.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, before) }()
	if width, height, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		_ = t.editor.SetSize(width, height)
	}
	return t.edit(prompt)
}

// edit lets the person write one line.
func (t *terminal) edit(prompt string) (string, error) {
	t.editor.SetPrompt(prompt)
	t.keys.discarded = false
	line, err := t.editor.ReadLine()
	switch {
	case err != nil:
		_, _ = io.WriteString(t.screen, "\r\n") // or the shell's prompt would follow ours
		return "", err
	case t.keys.discarded:
		return "", errDiscarded
	}
	return line, nil
}

// keyboard gives the editor one byte at a time, with other keys in place of Ctrl+C, which it would take for the end of input.
type keyboard struct {
	reader    *bufio.Reader
	discarded bool // Ctrl+C has ended the line
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	key, err := k.reader.ReadByte()
	if err != nil {
		return 0, err
	}
	if key == ctrlC {
		k.discarded = true
		return copy(buffer, discardKeys), nil
	}
	return copy(buffer, []byte{key}), nil
}
