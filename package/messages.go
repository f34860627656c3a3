package pack

import (
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Message is a named event with free data, which scripts send with Game.emit and hear with Game.on.
type Message struct {
	Name string
	Data any
}

// Messages carries every [Message], so Go can hear scripts' and send its own.
var Messages = Hook[Message]{&hookID{name: "Messages", carriesMessages: true}}

// OnMessage is Messages.On for the messages of one name. Those of other names cost it nothing.
func OnMessage(h *Host, name string, fn func(data any)) *Listener {
	return h.listeners.addForMessage(h.owner, name, func(m keyedMessage) { fn(m.Data) })
}

// keyedMessage is a message as the listeners of its name hear it.
type keyedMessage struct {
	Message
	keys *plaindata.NumberKeys // of Data, if a script sent it
}

func registerMessageCommands(h *Host, group *script.Group) {
	hint := hookHint{logger: h.Logger(), given: map[string]bool{}}
	script.Command2(group, "emit(name, data?)", "Sends a message to every listener, now.", func(name string, data script.Value) error {
		h.listeners.emitMessage(Messages.id, keyedMessage{Message{name, data.Plain()}, data.Keys})
		return nil
	})
	script.Command2(group, "on(name, fn)", "Calls fn(data) for each message of a name, for as long as this script runs.",
		func(name string, fn script.Func) error {
			hint.check(name)
			owner, call := h.Callback(fn)
			h.listeners.addForMessage(owner.owner, name, func(m keyedMessage) { call(withKeys(m.Data, m.keys)) })
			return nil
		})
}

// withKeys returns what to give a script for a value that may have number keys. It is converted as any other is, since Go
// may have written to it.
func withKeys(value any, keys *plaindata.NumberKeys) any {
	if keys == nil {
		return value
	}
	converted, err := script.ValueOf(value)
	if err != nil {
		return value // the call that is given it reports the error
	}
	converted.Keys = keys
	return converted
}

// messageLists holds the listeners of each name of message.
type messageLists struct {
	byName  map[string]*listenerList
	sweepAt int // the number of names at which those that nobody listens to any more are dropped
}

// ofName returns a name's list, making it if need be.
func (m *messageLists) ofName(name string) *listenerList {
	if list := m.byName[name]; list != nil {
		return list
	}
	if m.byName == nil {
		m.byName = map[string]*listenerList{}
	}
	if len(m.byName) >= m.sweepAt { // a game may make up a name for every entity
		maps.DeleteFunc(m.byName, func(_ string, list *listenerList) bool { return len(list.items) == 0 })
		m.sweepAt = 2 * len(m.byName)
	}
	m.byName[name] = &listenerList{}
	return m.byName[name]
}

// find returns a name's list, or nil.
func (m *messageLists) find(name string) *listenerList { return m.byName[name] }

// inOrder returns the lists in the order of their names.
func (m *messageLists) inOrder() []*listenerList {
	var lists []*listenerList
	for _, name := range slices.Sorted(maps.Keys(m.byName)) {
		lists = append(lists, m.byName[name])
	}
	return lists
}

func (ls *listeners) addForMessage(by owner, name string, fn func(keyedMessage)) *Listener {
	return ls.numbered(ls.messages.ofName(name).add(by, Messages.id.name, 0, fn))
}

// numbered gives a listener its place among all those of messages, whatever list they are in.
func (ls *listeners) numbered(l *Listener) *Listener {
	ls.messageListenersAdded++
	l.number = ls.messageListenersAdded
	return l
}

// emitMessage calls those who hear every message and those who hear this one's name, in the order that they were added.
func (ls *listeners) emitMessage(hook *hookID, m keyedMessage) {
	general, named := ls.findHook(hook).current(), ls.messages.find(m.Name).current()
	for len(general) > 0 || len(named) > 0 {
		if len(named) == 0 || len(general) > 0 && general[0].number < named[0].number {
			callIfActive(ls, general[0], m.Message)
			general = general[1:]
		} else {
			callIfActive(ls, named[0], m)
			named = named[1:]
		}
	}
}
