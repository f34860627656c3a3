//go:build !linux && !darwin && !js

package net

import "net"

// limitUnsent has the system hold no more than unsentBytes. Here the only way is to size the whole send buffer, which also
// holds what is on its way: an upload moves that much in a round trip. The connection works without the limit.
func limitUnsent(conn *net.TCPConn) { _ = conn.SetWriteBuffer(unsentBytes) }
