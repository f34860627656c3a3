package server

import "net/http"

// newMetricsHandler has none to give in a browser, which serves nothing. A client that links this package is then megabytes smaller.
func newMetricsHandler(*Server) http.Handler { return http.NotFoundHandler() }
