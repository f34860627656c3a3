package gameplay

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

func (s *System) registerTimerCommands() {
	var timers listenersByID
	pack.Keep(s.host, "timers", &timers)
	pack.BetweenFrames.On(s.host, func(struct{}) { timers.dropEnded() })
	// timerCommand makes a script call out of Host.After or Host.Every.
	timerCommand := func(schedule func(*pack.Host, float64, func()) *pack.Listener) func(float64, script.Func) (int, error) {
		return func(seconds float64, fn script.Func) (int, error) {
			if err := plaindata.NotNegative("seconds", seconds); err != nil {
				return 0, err
			}
			owner, call := s.host.Callback(fn)
			timer := schedule(owner, seconds, func() { call() })
			return timers.add(timer), nil
		}
	}
	p := s.host.Commands().Namespace("Timer", "timer_")
	script.Query2(p, "after(seconds, fn)", "Calls fn once, after that much game time. Returns the timer's id.",
		timerCommand((*pack.Host).After))
	script.Query2(p, "every(seconds, fn)", "Calls fn each time that much game time has passed. Returns the timer's id.",
		timerCommand((*pack.Host).Every))
	script.Command1(p, "cancel(id?)", "Stops a timer, if it is still running.", timers.cancel)
	script.Query1(p, "running(id?)", "Whether a timer has yet to end.", timers.running)
}
