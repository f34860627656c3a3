package main

import (
	"context"
	"fmt"
	"time"

	"github.com/jengine-go/jengine/script"
)

// newRegistry returns all that a rule can reach. Every VM of every tenant shares it.
func newRegistry() *script.Registry {
	reg := script.NewRegistryWith(script.WithRichValues())
	shop := reg.Package("shop")
	script.Constant(shop, "DOZEN", "How many items make a dozen.", 12)
	script.Query2(shop, "async shop_customer(id)", "Looks up a customer. It fails with not_found.", findCustomer)

	tx := script.Object[transaction](shop, "Tx", "One order's transaction. It is committed only if the rule succeeds.")
	script.Property(tx, "order", "What the customer asks for.", func(t *transaction) order { return t.order }, nil)
	script.Query3(tx, "take(sku, count)", "Takes items from stock, and gives their price in cents.", (*transaction).take)
	return reg
}

// shopKey is the key under which a request's context holds its tenant's shop.
type shopKey struct{}

// lookupTime stands for a trip to a database.
const lookupTime = 5 * time.Millisecond

// findCustomer runs on a goroutine of its own, under the request's context. The context says whose customer is meant, so a
// rule cannot ask for another tenant's.
func findCustomer(ctx context.Context, id int64) (customer, error) {
	s, ok := ctx.Value(shopKey{}).(*shop)
	if !ok {
		return customer{}, fmt.Errorf("customer %d can be looked up only during an order", id)
	}
	select {
	case <-time.After(lookupTime):
	case <-ctx.Done():
		return customer{}, ctx.Err()
	}
	found, ok := s.customers[id]
	if !ok {
		return customer{}, script.Coded("not_found", fmt.Errorf("there is no customer %d", id))
	}
	return found, nil
}
