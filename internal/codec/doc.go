// Package codec converts between typed Go values and plain data, as the public package plaindata defines it.
// Code outside the core reaches it through script.Decode, script.Encode and their variants.
package codec
