package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const loyal = 9007199254740993

// Orders of these counts make the rules of the tests misbehave, after they have taken the items.
const (
	runaway = 101 + iota
	endless
	vandal
	stale
	hoarder
)

// misbehaviour wraps each tenant's real rule. The number that is left open is added to every total, to tell versions apart.
// A VM that served again after a stop would have dirty set, and give a total of 0.
var misbehaviour = map[string]string{
	"bakery": `
local real, dirty, earlier = checkout, false, nil
function checkout(tx)
  if dirty then return 0 end
  local cents, count = real(tx), tx.order.count
  dirty = count == 101 or count == 102 or count == 105
  while count == 101 do end
  while count == 102 do Shop.customer(1) end
  if count == 103 then Shop.customer = nil end
  if count == 104 then earlier = earlier or tx; earlier:take("bun", 1); error("first") end
  if count == 105 then hoard = {} for i = 1, 1000 do hoard[i] = ("x"):rep(2 ^ 18) .. i end end
  return cents + %d
end`,
	"books": `
let dirty = false, earlier: jengine.Tx, hoard: string[] = []
export async function checkout(tx: jengine.Tx) {
  if (dirty) return 0
  const cents = await real(tx), count = tx.order.count
  dirty = count === 101 || count === 102 || count === 105
  while (count === 101) {}
  while (count === 102) await Shop.customer(1)
  if (count === 103) Shop.customer = null
  if (count === 104) { (earlier ??= tx).take("novel", 1); throw new Error("first") }
  if (count === 105) for (let i = 0; i < 1000; i++) hoard.push("x".repeat(2 ** 18) + i)
  return cents + %d
}`,
}

// site is the service on loopback, with a copy of the rules.
type site struct {
	*testing.T
	service *service
	server  *httptest.Server
	logged  chan string
}

func start(t *testing.T, deadline time.Duration) *site {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("rules")); err != nil {
		t.Fatal(err)
	}
	s := &site{T: t, logged: make(chan string, 100)}
	log.SetOutput(s)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	var err error
	s.service, err = openService(t.Context(), folder, deadline)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.service.close)
	s.server = httptest.NewServer(s.service.routes())
	t.Cleanup(s.server.Close)
	return s
}

// Write takes a line of the log.
func (s *site) Write(line []byte) (int, error) {
	s.logged <- string(line)
	return len(line), nil
}

// save replaces a tenant's rules, and waits for the service to log something.
func (s *site) save(tenant, source, wantLogged string) {
	s.Helper()
	t := s.service.tenants[tenant]
	draft := filepath.Join(s.TempDir(), t.file)
	if err := errors.Join(os.WriteFile(draft, []byte(source), 0o644), os.Rename(draft, filepath.Join(t.folder, t.file))); err != nil {
		s.Fatal(err)
	}
	select {
	case line := <-s.logged:
		if !strings.Contains(line, wantLogged) {
			s.Errorf("the log says %q, want %q", line, wantLogged)
		}
	case <-time.After(time.Minute):
		s.Error("the save was not noticed")
	}
}

func (s *site) saveMisbehaving(tenant string, version int) {
	s.Helper()
	shipped, err := os.ReadFile(filepath.Join("rules", tenant, s.service.tenants[tenant].file))
	if err != nil {
		s.Fatal(err)
	}
	source := strings.Replace(string(shipped), "export async function checkout", "async function real", 1)
	s.save(tenant, source+fmt.Sprintf(misbehaviour[tenant], version), "reloaded")
}

// send returns the status and the body, as in `200 {"cents":100}`, or else the client's error.
func (s *site) send(ctx context.Context, method, path, body string) string {
	request, err := http.NewRequestWithContext(ctx, method, s.server.URL+path, strings.NewReader(body))
	if err != nil {
		return err.Error()
	}
	response, err := s.server.Client().Do(request)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(response.StatusCode, " ", strings.TrimSpace(string(text)))
}

func (s *site) order(ctx context.Context, tenant string, customer int64, sku string, count int) string {
	return s.send(ctx, http.MethodPost, "/"+tenant+"/orders", fmt.Sprintf(`{"customer": %d, "sku": %q, "count": %d}`, customer, sku, count))
}

func (s *site) want(answer string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(answer, part) {
			s.Errorf("got %q, want %q in it", answer, part)
		}
	}
}

func TestTheShippedRules(t *testing.T) {
	s, ctx := start(t, time.Minute), t.Context()
	s.want(s.order(ctx, "bakery", 1, "bun", 12), `200 {"cents":1100}`)
	s.want(s.order(ctx, "bakery", loyal, "loaf", 1), `200 {"cents":400}`)
	s.want(s.order(ctx, "bakery", loyal-1, "bun", 1), "404 rules.lua:6: ", "no customer 9007199254740992")
	s.want(s.order(ctx, "bakery", 2, "bun", 1), "403 rules.lua:8: this account is blocked")
	s.want(s.order(ctx, "bakery", 1, "atlas", 1), "404 ", `no item "atlas"`)
	s.want(s.order(ctx, "bakery", 1, "bun", 989), "409 ")
	s.want(s.order(ctx, "bakery", 1, "bun", -1), "400 ")
	s.want(s.send(ctx, http.MethodGet, "/bakery/stock", ""), `200 {"bun":988,"loaf":999}`)

	s.want(s.order(ctx, "books", loyal, "atlas", 1), `200 {"cents":2700}`)
	s.want(s.order(ctx, "books", 1, "atlas", 1), `200 {"cents":3000}`)
	s.want(s.order(ctx, "books", 7, "novel", 2), `200 {"cents":2000}`)
	s.want(s.order(ctx, "books", 2, "novel", 1), "403 rules.ts:", "this account is blocked")
	s.want(s.order(ctx, "books", 1, "novel", 999), "409 rules.ts:5: ")
	s.want(s.send(ctx, http.MethodGet, "/books/stock", ""), `200 {"atlas":998,"novel":998}`)

	s.want(s.send(ctx, http.MethodPost, "/books/orders", `{"cuont": 1}`), "400 ", "cuont")
	s.want(s.send(ctx, http.MethodPost, "/books/orders", `{"sku": "`+strings.Repeat("x", maxOrderSize)+`"}`), "400 ", "too large")
	s.want(s.order(ctx, "florist", 1, "rose", 1), "404 ")
}

// items holds something that each tenant sells.
var items = map[string]string{"bakery": "bun", "books": "novel"}

func TestEveryAnswerIsRightUnderLoadAcrossReloads(t *testing.T) {
	s := start(t, time.Hour) // so that an endless order ends only if its client's leaving stops it
	for tenant, sku := range items {
		s.saveMisbehaving(tenant, 0)
		shop := s.service.tenants[tenant].shop
		wantStock := shop.copyOfStock()

		var saved, loaded, sold atomic.Int64 // the first two are versions
		buy := func(count int) {
			oldest := loaded.Load()
			answer := s.order(t.Context(), tenant, 1, sku, count)
			sold.Add(int64(count))
			for version := oldest; version <= saved.Load(); version++ {
				if answer == fmt.Sprintf(`200 {"cents":%d}`, int64(count*shop.prices[sku])+version) {
					return
				}
			}
			t.Errorf("%s: %d of %s, under version %d or later: got %s", tenant, count, sku, oldest, answer)
		}
		rounds := []func(){
			func() { buy(1) },
			func() { s.want(s.order(t.Context(), tenant, 1, sku, runaway), "500 rules.", "ran for too long") },
			func() { buy(2) },
			func() {
				ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
				defer cancel()
				s.want(s.order(ctx, tenant, 1, sku, endless), "deadline exceeded")
			},
			func() { s.want(s.order(t.Context(), tenant, 2, sku, 1), "403 ") },
		}

		// There are more clients than VMs. Each has one round for each step below, and starts it as the step starts.
		for _, step := range []func(){
			func() {},
			func() { saved.Store(1); s.saveMisbehaving(tenant, 1); loaded.Store(1) },
			func() { s.save(tenant, "function (", "the old rules stay: rules.") },
			func() { s.save(tenant, "", "no function checkout") },
			func() { saved.Store(2); s.saveMisbehaving(tenant, 2); loaded.Store(2) },
		} {
			var clients sync.WaitGroup
			var stepDone atomic.Bool
			for client := range 12 {
				clients.Go(func() {
					for i := 0; i < 2 || i < 20 && !stepDone.Load(); i++ {
						rounds[(client+i)%len(rounds)]()
					}
				})
			}
			step()
			stepDone.Store(true)
			clients.Wait()
			buy(1)
		}

		s.service.tenants[tenant].rules.Close() // which waits for the orders whose clients have left
		wantStock[sku] -= int(sold.Load())
		if got := shop.copyOfStock(); !maps.Equal(got, wantStock) {
			t.Errorf("%s has %v in stock, want %v", tenant, got, wantStock)
		}
	}
}

func TestARuleCannotSpoilLaterOrders(t *testing.T) {
	s := start(t, time.Minute)
	for tenant, sku := range items {
		s.saveMisbehaving(tenant, 0)
		s.want(s.order(t.Context(), tenant, 1, sku, vandal), "500 rules.")
		s.want(s.order(t.Context(), tenant, 1, sku, hoarder), "500 rules.", "too much memory")
		var answers string
		for range s.service.tenants[tenant].rules.Stats().Size + 1 { // so that one VM is met twice
			answers += s.order(t.Context(), tenant, 1, sku, stale)
			s.want(s.order(t.Context(), tenant, 1, sku, 1), fmt.Sprintf(`200 {"cents":%d}`, s.service.tenants[tenant].shop.prices[sku]))
		}
		s.want(answers, "the transaction has ended")
	}
}

func TestARuleThatGivesNoPriceSellsNothing(t *testing.T) {
	s := start(t, time.Minute)
	s.save("bakery", `function checkout(tx) tx:take("bun", 1) end`, "reloaded")
	s.save("books", `export async function checkout(tx: jengine.Tx) { tx.take("novel", 1) }`, "reloaded")
	for tenant, sku := range items {
		s.want(s.order(t.Context(), tenant, 1, sku, 1), "500 ")
		s.want(s.send(t.Context(), http.MethodGet, "/"+tenant+"/stock", ""), fmt.Sprintf(`%q:1000`, sku))
	}
}

func TestAnOrderEndsAtItsDeadline(t *testing.T) {
	s := start(t, time.Minute)
	s.service.deadline = 200 * time.Millisecond // only now, since loading is timed by it too
	for tenant, sku := range items {
		s.saveMisbehaving(tenant, 0)
		s.want(s.order(t.Context(), tenant, 1, sku, endless), "504 ")
		s.want(s.send(t.Context(), http.MethodGet, "/"+tenant+"/stock", ""), fmt.Sprintf(`%q:1000`, sku))
	}
}

func TestOfTwoOrdersForTheLastItemsOnlyOneCommits(t *testing.T) {
	shop := newShop(map[string]int{"bun": 1})
	first, second := shop.begin(order{}), shop.begin(order{})
	_, firstErr := first.take("bun", 600)
	_, secondErr := second.take("bun", 600)
	if err := errors.Join(firstErr, secondErr, first.commit()); err != nil {
		t.Fatal(err)
	}
	if err := second.commit(); statusOf(err) != http.StatusConflict || shop.copyOfStock()["bun"] != 400 {
		t.Errorf("got %v, with %v in stock", err, shop.copyOfStock())
	}
}
