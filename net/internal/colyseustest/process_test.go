//go:build e2e

package colyseustest

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// process is a server that runs until its test ends.
type process struct {
	pid     int
	address string // a host and port on loopback
}

// installColyseus returns a folder that has the Colyseus server and its packages.
func installColyseus(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("testdata/colyseus")))
	npm := exec.CommandContext(t.Context(), "npm", "install", "--ignore-scripts", "--legacy-peer-deps", "--prefer-offline", "--no-audit", "--no-fund")
	npm.Dir = folder
	if out, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("installing Colyseus: %v\n%s", err, out)
	}
	return folder
}

func startColyseus(t testing.TB, folder string) process { return start(t, folder, "node", "server.js") }

// start runs a server, whose first line is its address. A test that fails logs the server's errors.
func start(t testing.TB, folder, program string, args ...string) process {
	t.Helper()
	var errorLog bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "NODE_ENV=production", "DEBUG=")
	cmd.Stderr = &errorLog
	_, err := cmd.StdinPipe() // it closes if this process dies, which ends the server
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // the test's context has killed it
		if t.Failed() {
			t.Logf("the server's errors:\n%.4000s", &errorLog)
		}
	})
	address, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	return process{pid: cmd.Process.Pid, address: strings.TrimSpace(address)}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
