//go:build unix

package jengine_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
)

func TestASecondSignalEndsAGameThatIsStuck(t *testing.T) {
	const isGame = "JENGINE_TEST_STUCK_GAME" // is set in the process that this test starts
	if os.Getenv(isGame) != "" {
		jengine.Flags{Headless: true}.Main(jengine.WithScene("stuck", func(*pack.Host) error {
			fmt.Println("stuck")
			time.Sleep(time.Hour)
			return nil
		}))
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	game := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
	game.Env = append(os.Environ(), isGame+"=1")
	printed, err := game.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	bufio.NewScanner(printed).Scan() // waits until it is stuck
	go func() {
		for game.Process.Signal(syscall.SIGTERM) == nil {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	err = game.Wait()
	if status, _ := game.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
		t.Errorf("it ended with: %v", err)
	}
}
