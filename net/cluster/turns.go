package cluster

import (
	"context"
	"sync"
)

// turns is a lock for each key, which is given in the order that it was asked for. Its zero value is ready.
type turns struct {
	mu     sync.Mutex
	queues map[string]*turnQueue
}

type turnQueue struct {
	taken  chan struct{} // holds one item during a turn
	length int           // how many have the turn or wait for it
}

// take waits for a key's turn, which lasts until end is called.
func (t *turns) take(ctx context.Context, key string) (end func(), err error) {
	queue := t.join(key)
	select {
	case <-ctx.Done():
		t.leave(key)
		return nil, ctx.Err()
	case queue.taken <- struct{}{}:
		return func() {
			<-queue.taken
			t.leave(key)
		}, nil
	}
}

func (t *turns) join(key string) *turnQueue {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues == nil {
		t.queues = map[string]*turnQueue{}
	}
	if t.queues[key] == nil {
		t.queues[key] = &turnQueue{taken: make(chan struct{}, 1)}
	}
	t.queues[key].length++
	return t.queues[key]
}

func (t *turns) leave(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queues[key].length--
	if t.queues[key].length == 0 {
		delete(t.queues, key)
	}
}
