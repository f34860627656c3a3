package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/server"
)

const (
	// demoLag is each way, for each player, so one's input reaches the other in about a tenth of a second.
	demoLag = 40 * time.Millisecond
	// rivalGrace is how long the second client has to finish a match of -once that the first has finished.
	rivalGrace = 5 * time.Second
)

// demoLimits let the server stop soon after its players have.
var demoLimits = server.Limits{Hold: time.Second, Drain: 2 * time.Second}

// demo is a server and one client. A process can have only one window, so the rival is this program again.
func demo(ctx context.Context, flags jengine.Flags, s settings) error {
	listener, err := server.Listen(":0")
	if err != nil {
		return err
	}
	s.join, s.lag = playURL(listener), cmp.Or(s.lag, demoLag)

	rivalIsIn := make(chan struct{})
	noteJoin := sync.OnceFunc(func() { close(rivalIsIn) })
	letIn := server.WithAuth(func(context.Context, server.Join) (string, error) {
		noteJoin()
		return "", nil
	})
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	served := make(chan error)
	go func() { served <- host(serving, listener, "", letIn, server.WithLimits(demoLimits)) }()
	playErr := playWithRival(ctx, flags, s, rivalIsIn)
	stopServing()
	return errors.Join(playErr, <-served)
}

// playWithRival plays against a bot in another process, and returns once that has gone too. If this process is killed outright,
// the rival ends on finding that the server has gone.
func playWithRival(ctx context.Context, flags jengine.Flags, s settings, rivalIsIn <-chan struct{}) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	playing, stopRival := context.WithCancel(ctx)
	defer stopRival()
	rival := exec.CommandContext(playing, program, "-join", s.join, "-bot", "-corner", "-saves", "memory", "-lag", s.lag.String(),
		fmt.Sprint("-goals=", s.goals), fmt.Sprint("-seconds=", s.seconds), fmt.Sprint("-once=", s.once),
		fmt.Sprint("-headless=", flags.Headless))
	rival.Stdout, rival.Stderr = os.Stdout, os.Stderr
	if s.once {
		rival.Cancel, rival.WaitDelay = nil, rivalGrace
	}
	var rivalErr error
	exited := make(chan struct{})
	go func() {
		rivalErr = rival.Run()
		close(exited)
	}()

	select {
	case <-rivalIsIn: // its window is open, so the player's opens in front, and has the keyboard
	case <-exited:
		return errors.Join(errors.New("the second client ended before it had joined"), rivalErr)
	}
	err = play(ctx, flags, s)
	stopRival()
	<-exited // it has printed any error of its own, and being killed is none
	return err
}
