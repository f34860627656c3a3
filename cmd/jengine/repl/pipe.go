package repl

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errInterrupted = errors.New("interrupted")

// pipe is an input that no person is typing at.
type pipe struct{ reader *bufio.Reader }

// newPipe takes text as an editor may have saved it: with a byte order mark, or in UTF-16.
func newPipe(in io.Reader) pipe {
	return pipe{reader: bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))}
}

// readLine gives up at an interrupt, since no line is running for that to stop. The read cannot be cancelled, but the
// program is about to end.
func (p pipe) readLine(string) (string, error) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = p.reader.ReadString('\n')
		done <- err
	}()
	select {
	case <-interrupts:
		return "", errInterrupted
	case err := <-done:
		if errors.Is(err, io.EOF) && line != "" { // the last line may have no line break
			err = nil
		}
		return strings.TrimRight(line, "\r\n"), err
	}
}
