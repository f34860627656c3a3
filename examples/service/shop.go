package main

import (
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/jengine-go/jengine/script"
)

type order struct {
	Customer int64  `json:"customer"`
	SKU      string `json:"sku"`
	Count    int    `json:"count"`
}

type customer struct {
	Since   time.Time `doc:"When the account was opened."`
	Blocked bool
}

// shop is one tenant's data. It stands for a database.
type shop struct {
	customers map[int64]customer
	prices    map[string]int // in cents

	mu    sync.Mutex // guards stock
	stock map[string]int
}

// newShop returns a shop that has a thousand of each item, and three customers.
func newShop(prices map[string]int) *shop {
	s := &shop{prices: prices, stock: map[string]int{}}
	for sku := range prices {
		s.stock[sku] = 1000
	}
	s.customers = map[int64]customer{
		1:                {Since: time.Date(2024, time.May, 1, 0, 0, 0, 0, time.UTC)},
		2:                {Since: time.Date(2025, time.May, 1, 0, 0, 0, 0, time.UTC), Blocked: true},
		9007199254740993: {Since: time.Date(2015, time.May, 1, 0, 0, 0, 0, time.UTC)}, // an id that a float64 would round
	}
	return s
}

func (s *shop) copyOfStock() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.stock)
}

// transaction gathers what a rule takes from stock. The shop does not change until commit.
type transaction struct {
	shop  *shop
	order order
	taken map[string]int
	ended bool
}

func (s *shop) begin(o order) *transaction {
	return &transaction{shop: s, order: o, taken: map[string]int{}}
}

func (t *transaction) take(sku string, count int) (cents int, err error) {
	t.shop.mu.Lock()
	defer t.shop.mu.Unlock()
	price, isSold := t.shop.prices[sku]
	switch {
	case t.ended: // a rule can keep the object, and try it during a later order
		return 0, errors.New("the transaction has ended")
	case count < 1:
		return 0, script.Coded("invalid", fmt.Errorf("the count is %d, and must be at least 1", count))
	case !isSold:
		return 0, script.Coded("not_found", fmt.Errorf("there is no item %q", sku))
	case count > t.shop.stock[sku]-t.taken[sku]:
		return 0, outOfStock(sku)
	}
	t.taken[sku] += count
	return price * count, nil
}

// commit changes the stock, unless another order has left too little in the meantime.
func (t *transaction) commit() error {
	t.shop.mu.Lock()
	defer t.shop.mu.Unlock()
	for sku, count := range t.taken {
		if count > t.shop.stock[sku] {
			return outOfStock(sku)
		}
	}
	for sku, count := range t.taken {
		t.shop.stock[sku] -= count
	}
	return nil
}

func (t *transaction) end() {
	t.shop.mu.Lock()
	defer t.shop.mu.Unlock()
	t.ended = true
}

func outOfStock(sku string) error {
	return script.Coded("out_of_stock", fmt.Errorf("there is not enough %q in stock", sku))
}
