package ui

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Find returns the topmost shown widget with a label, or zero. That is its label as it was given, or as it is translated.
// A control comes before words that only say the same. A radio group, tabs and a dialogue are found by their options too.
func (s *System) Find(label string) ecs.Entity {
	if n, err := s.find(label); err == nil {
		return n.entity
	}
	return 0
}

// Press presses the button or the toggle with a label, at once. Unlike a [Tester] it needs no frames, so a script can call it.
func (s *System) Press(label string) error {
	n, err := s.findReachable(label)
	if err != nil {
		return err
	}
	if !isA[*Button](n) && !isA[*Toggle](n) {
		return fmt.Errorf("%q is neither a button nor a toggle", label)
	}
	widgetOf[control](n).accept(n)
	s.runPending()
	return nil
}

// labels returns all that a node is found by.
func (n *node) labels() (labels []string) {
	if w, ok := n.widget.(interface{ caption() string }); ok {
		labels = append(labels, w.caption())
	}
	if w, ok := n.widget.(chooser); ok && !isA[*List](n) && !isA[*Dropdown](n) {
		labels = append(labels, w.items()...)
	}
	if drag := n.system.drags.Get(n.entity); drag != nil {
		labels = append(labels, drag.Label)
	}
	if drop := n.system.drops.Get(n.entity); drop != nil {
		labels = append(labels, drop.Label)
	}
	return slices.DeleteFunc(labels, func(label string) bool { return label == "" })
}

// indexOf returns which of some labels is the one that is asked for, or -1.
func (n *node) indexOf(labels []string, wanted string) int {
	return slices.IndexFunc(labels, func(label string) bool { return label == wanted || n.said(label) == wanted })
}

// find lays the tree out, and returns the node with a label.
func (s *System) find(label string) (found *node, err error) {
	s.arrange()
	var known []string
	for i := len(s.nodes) - 1; i > 0; i-- {
		n := &s.nodes[i]
		if !n.shown {
			continue
		}
		labels := n.labels()
		known = append(known, labels...)
		if n.indexOf(labels, label) >= 0 && (found == nil || isA[*Label](found) && !isA[*Label](n)) {
			found = n
		}
	}
	if found == nil {
		return nil, fmt.Errorf("no widget that is shown has the label %q%s", label, plaindata.Hint(label, known))
	}
	return found, nil
}

func (s *System) findReachable(label string) (*node, error) {
	n, err := s.find(label)
	if err == nil && !s.isReachable(n) {
		return nil, fmt.Errorf("%q is disabled, or behind a modal", label)
	}
	return n, err
}
