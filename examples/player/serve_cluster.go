//go:build !js

package main

import (
	"github.com/jengine-go/jengine/net/cluster"
	"github.com/jengine-go/jengine/net/server"
)

// joinCluster returns the option that makes a server one of several.
func joinCluster(natsURL, publicURL string) (server.Option, error) {
	node, err := cluster.Connect(natsURL, publicURL)
	if err != nil {
		return nil, err
	}
	return server.WithCluster(node), nil
}
