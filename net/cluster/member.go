package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"github.com/jengine-go/jengine/net/cluster/internal/directory"
	"github.com/jengine-go/jengine/net/internal/lobby"
)

// queueLength is how many messages of one topic may wait. NATS's client drops the rest, which the protocol mends.
const queueLength = 16 << 10

// member is a server's [lobby.Cluster]. Three goroutines run it: one reports, one listens to reports, and one takes calls.
// It reaches itself through NATS as it does any other node.
type member struct {
	id, url  string
	conn     *nats.Conn
	subjects subjects
	server   lobby.Node

	logger     atomic.Pointer[slog.Logger]
	complaints rate.Sometimes // keeps a fault that repeats from flooding the log

	view       *view
	turns      turns
	hasChanged atomic.Bool   // since the server's status was last reported
	asked      atomic.Uint64 // how many questions it has numbered

	ctx       context.Context
	stop      context.CancelFunc
	isStarted atomic.Bool
	running   sync.WaitGroup
}

func newMember(url string) *member {
	m := &member{id: rand.Text(), url: url, complaints: rate.Sometimes{First: 10, Interval: callTime}}
	m.view = newView(m.id)
	m.logger.Store(slog.Default())
	m.ctx, m.stop = context.WithCancel(context.Background())
	return m
}

// Start implements [lobby.Cluster].
func (m *member) Start(server lobby.Node, logger *slog.Logger) error {
	if m.isStarted.Swap(true) || m.ctx.Err() != nil {
		return errors.New("WithCluster: the node has been used or closed, and each server needs one of its own from cluster.Connect")
	}
	m.server = server
	m.subjects = subjectsOf(server.Game())
	m.logger.Store(logger)
	reportQueue, reportsErr := m.subscribe(reports, everyone, m.id)
	questionQueue, questionsErr := m.subscribe(questions, everyone, m.id)
	callQueue, callsErr := m.subscribe(calls, m.id)
	if err := errors.Join(reportsErr, questionsErr, callsErr); err != nil {
		return fmt.Errorf("subscribing to NATS: %w", err)
	}
	m.Changed()
	m.running.Go(func() { m.listen(reportQueue) })
	m.running.Go(func() { m.report(questionQueue) })
	m.running.Go(func() { m.takeCalls(callQueue) })
	return nil
}

// subscribe returns one queue for all the subjects, so each sender's messages stay in order across them.
func (m *member) subscribe(topic string, nodes ...string) (<-chan *nats.Msg, error) {
	queue := make(chan *nats.Msg, queueLength)
	for _, node := range nodes {
		if _, err := m.conn.ChanSubscribe(m.subjects.of(topic, node), queue); err != nil {
			return nil, err
		}
	}
	return queue, nil
}

// Changed implements [lobby.Cluster]. The change is reported with the next heartbeat, or as soon as a node asks.
func (m *member) Changed() { m.hasChanged.Store(true) }

// Close implements [lobby.Cluster].
func (m *member) Close() {
	m.stop()
	m.view.cutOff()
	m.running.Wait()
	m.conn.Close() // which first sends the goodbye
}

// outgoing is what is published with no reply.
type outgoing interface {
	directory.Report | directory.Question
}

// publish sends a message that may be lost. It is not to be called with the view's lock, since it can block for seconds.
func publish[T outgoing](m *member, topic, node string, message T) {
	data, _ := json.Marshal(message) // it holds only what was read as JSON
	err := m.conn.Publish(m.subjects.of(topic, node), data)
	if errors.Is(err, nats.ErrMaxPayload) {
		m.complain(fmt.Errorf("NATS refuses a %s of %d bytes: raise its max_payload", topic, len(data)))
	} else if err != nil {
		m.loseNATS()
	}
}

// decode reads and checks a message from NATS.
func decode[T interface{ Check() error }](message *nats.Msg) (T, error) {
	var content T
	err := json.Unmarshal(message.Data, &content)
	if err == nil {
		err = content.Check()
	}
	if err != nil {
		return content, fmt.Errorf("a message on %s is malformed: %w", message.Subject, err)
	}
	return content, nil
}

func (m *member) loseNATS() {
	if m.view.cutOff() {
		m.logger.Load().Warn("cluster: NATS cannot be reached, so this node acts alone until it can")
	}
}

func (m *member) complain(err error) {
	m.complaints.Do(func() { m.logger.Load().Warn("cluster: " + err.Error()) })
}

func (m *member) logNATSError(_ *nats.Conn, _ *nats.Subscription, err error) { m.complain(err) }
