package cluster

import (
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine/net/cluster/internal/directory"
)

const (
	// beatTime is the time between a node's heartbeats, and the unit of the directory's times.
	beatTime = 500 * time.Millisecond
	// silenceTime is how long a node may go without hearing its own heartbeat before it takes NATS to be down.
	silenceTime = 3 * time.Second
)

// report sends the node's heartbeats and answers, and at last its goodbye. One goroutine sends them all, so they arrive in order.
func (m *member) report(questionQueue <-chan *nats.Msg) {
	reporter := directory.NewReporter(m.id, m.url)
	ticker := time.NewTicker(beatTime)
	defer ticker.Stop()
	m.reportChanges(reporter)
	publish(m, reports, everyone, reporter.Beat())
	publish(m, questions, everyone, directory.Question{Node: m.id, WantsWhole: true})
	for {
		select {
		case <-m.ctx.Done():
			publish(m, reports, everyone, reporter.Goodbye())
			return
		case <-ticker.C:
			m.reportChanges(reporter)
			publish(m, reports, everyone, reporter.Beat())
		case message := <-questionQueue:
			m.answer(reporter, message)
		}
	}
}

func (m *member) reportChanges(reporter *directory.Reporter) {
	if !m.hasChanged.Swap(false) {
		return
	}
	for _, report := range reporter.Changes(m.server.Status()) {
		publish(m, reports, everyone, report)
	}
}

func (m *member) answer(reporter *directory.Reporter, message *nats.Msg) {
	question, err := decode[directory.Question](message)
	if err != nil {
		m.complain(err)
		return
	}
	m.reportChanges(reporter)
	for _, report := range reporter.Answer(question) {
		publish(m, reports, question.Node, report)
	}
}

// listen keeps the view up to date, and notices when NATS is silent though the connection to it seems to stand.
// It counts ticks rather than reading the clock, so a node that was itself stalled does not blame NATS.
func (m *member) listen(reportQueue <-chan *nats.Msg) {
	ticker := time.NewTicker(beatTime)
	defer ticker.Stop()
	var silence time.Duration
	for {
		select {
		case <-m.ctx.Done():
			return
		case <-ticker.C:
			silence += beatTime
			if silence >= silenceTime {
				m.loseNATS()
			}
		case message := <-reportQueue:
			report, err := decode[directory.Report](message)
			if err != nil {
				m.complain(err)
				continue
			}
			if report.IsBeat && report.Node == m.id {
				silence = 0
				m.regainNATS()
			}
			m.hear(report)
		}
	}
}

func (m *member) regainNATS() {
	if m.ctx.Err() == nil && m.view.resume() {
		m.logger.Load().Info("cluster: NATS is back")
	}
}

func (m *member) hear(report directory.Report) {
	wantsWhole, died := m.view.hear(report)
	if wantsWhole {
		publish(m, questions, report.Node, directory.Question{Node: m.id, WantsWhole: true})
	}
	for _, url := range died {
		m.logger.Load().Warn(fmt.Sprintf("cluster: the node at %s has gone silent, and its rooms count as lost", url))
	}
	if report.IsBeat && report.URL == m.url && report.Node != m.id {
		m.complain(m.sameURLError())
	}
}

func (m *member) sameURLError() error {
	return fmt.Errorf("another node has this one's public URL, %s, and each needs its own", m.url)
}
