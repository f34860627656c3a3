package gameplay

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// timerOptions is the last argument of Timer.after and Timer.every.
type timerOptions struct {
	RealTime bool `doc:"Ignores pause and time scale."`
}

// startTimer is a method such as [pack.Host.After].
type startTimer func(h *pack.Host, seconds float64, fn func()) *pack.Listener

func (s *System) registerTimerCommands() {
	var timers listenersByID
	pack.Keep(s.host, "timers", &timers)
	timerCommand := func(inGameTime, inRealTime startTimer) func(float64, script.Func, timerOptions) (int, error) {
		return func(seconds float64, fn script.Func, o timerOptions) (int, error) {
			if err := plaindata.NotNegative("seconds", seconds); err != nil {
				return 0, err
			}
			start := inGameTime
			if o.RealTime {
				start = inRealTime
			}
			owner, call := s.host.Callback(fn)
			timer := start(owner, seconds, func() { call() })
			return timers.add(timer), nil
		}
	}
	const optionsDoc = " With the option real_time it ignores pause and time scale. Returns the timer's id."
	p := s.host.Commands().Namespace("Timer", "timer_")
	script.Query3(p, "after(seconds, fn, options?)", "Calls fn once, after that much game time."+optionsDoc,
		timerCommand((*pack.Host).After, (*pack.Host).AfterRealTime))
	script.Query3(p, "every(seconds, fn, options?)", "Calls fn each time that much game time has passed."+optionsDoc,
		timerCommand((*pack.Host).Every, (*pack.Host).EveryRealTime))
	script.Command1(p, "cancel(id?)", "Stops a timer, if it is still running.", timers.cancel)
	script.Query1(p, "running(id?)", "Whether a timer has yet to end.", timers.running)
}
