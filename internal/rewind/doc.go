// Package rewind captures Go values with all that they reach, puts them back in place, digests them, and saves them as plain data.
//
// Nothing is rebuilt: each piece of memory is copied out and later copied back. So pointers and closures that lead to it
// stay good, and sharing and cycles need no care.
//
// The walk goes through struct fields, private ones too, and through slices, maps and interfaces. It follows a pointer
// only to what is plainly a part of the same state:
//
//   - a type of the home package, which is that of the first named type on the way from the root;
//   - a type with no private field;
//   - a type of math/rand, math/big or container/list and their like.
//
// Any other pointer, a func and a chan are handles: they are restored, but what they lead to is left alone. A field's
// tag overrides this. `keep:"follow"` follows a pointer to another package's type. `keep:"-"` makes any field a handle,
// and leaves it out of digests and saves. `keep:"memory"` leaves it out of saves only. `keep:"constant"` is "-", but
// is saved. A struct that starts with a blank field tagged `keep:"handle"` is a handle even where there is no home yet.
package rewind
