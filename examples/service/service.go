package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"path/filepath"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/pool"
	"github.com/jengine-go/jengine/script/ts"
)

// maxOrderSize is the most that a request's body may hold, in bytes.
const maxOrderSize = 4096

// service answers the requests for every tenant.
type service struct {
	tenants  map[string]*tenant
	deadline time.Duration // for one order
}

func openService(ctx context.Context, folder string, deadline time.Duration) (*service, error) {
	s := &service{tenants: map[string]*tenant{}, deadline: deadline}
	reg := newRegistry()
	for name, t := range map[string]*tenant{
		"bakery": {backend: lua.New(), file: "rules.lua", shop: newShop(map[string]int{"bun": 100, "loaf": 400})},
		"books":  {backend: ts.New(), file: "rules.ts", shop: newShop(map[string]int{"atlas": 3000, "novel": 1000})},
	} {
		t.folder = filepath.Join(folder, name)
		if err := t.open(ctx, reg, deadline); err != nil {
			s.close()
			return nil, fmt.Errorf("%s: %w", t.folder, err)
		}
		s.tenants[name] = t
	}
	return s, nil
}

func (s *service) close() {
	for _, t := range s.tenants {
		t.close()
	}
}

func (s *service) routes() http.Handler {
	mux := http.NewServeMux()
	for name, t := range s.tenants {
		mux.HandleFunc("POST /"+name+"/orders", func(w http.ResponseWriter, r *http.Request) { s.placeOrder(w, r, t) })
		mux.HandleFunc("GET /"+name+"/stock", func(w http.ResponseWriter, _ *http.Request) { reply(w, t.shop.copyOfStock()) })
	}
	return mux
}

func (s *service) placeOrder(w http.ResponseWriter, r *http.Request, t *tenant) {
	var o order
	body := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxOrderSize))
	body.DisallowUnknownFields()
	if err := body.Decode(&o); err != nil {
		http.Error(w, "the order cannot be read: "+err.Error(), http.StatusBadRequest)
		return
	}

	ctx, cancel := context.WithTimeout(r.Context(), s.deadline) // which also ends if the client leaves
	defer cancel()
	cents, err := t.checkout(ctx, o)
	if err != nil {
		// The text names the rule's file and line. A public service would log it, and tell the client less.
		http.Error(w, err.Error(), statusOf(err))
		return
	}
	reply(w, map[string]uint{"cents": cents})
}

// statusOfCode holds the codes that Go gives its errors, and those that a rule may throw.
var statusOfCode = map[string]int{
	"invalid":      http.StatusBadRequest,
	"refused":      http.StatusForbidden,
	"not_found":    http.StatusNotFound,
	"out_of_stock": http.StatusConflict,
}

func statusOf(err error) int {
	status, isKnown := statusOfCode[script.CodeOf(err)]
	switch {
	case isKnown:
		return status
	case errors.Is(err, pool.ErrBusy):
		return http.StatusServiceUnavailable
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout
	}
	return http.StatusInternalServerError // a mistake in the rule, or one that ran away
}

func reply[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(value); err != nil {
		log.Print(err)
	}
}
