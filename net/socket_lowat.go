//go:build linux || darwin

package net

import (
	"net"

	"golang.org/x/sys/unix"
)

// limitUnsent has the system hold no more than unsentBytes that it has yet to send. What is on its way does not count, so a
// long round trip does not slow an upload. The connection works without the limit.
func limitUnsent(conn *net.TCPConn) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Control(func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, unsentBytes)
	})
}
