package main

import (
	"errors"

	"github.com/jengine-go/jengine/net/server"
)

// joinCluster keeps NATS's client out of the download, since a page cannot be a server.
func joinCluster(_, _ string) (server.Option, error) {
	return nil, errors.New("a browser cannot be a node")
}
