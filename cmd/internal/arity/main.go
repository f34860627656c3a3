// Command arity writes the variants of generic code that differ only in their number of type
// parameters. Each NAME.tmpl becomes NAME_gen.go. A template ranges over one variant for each count.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"log"
	"os"
	"strconv"
	"strings"
	"text/template"
)

// variant is the code for N type parameters, which are named A, B, C and so on. Templates call its methods.
type variant struct{ N int }

// Join repeats a pattern for each parameter: $T is its type, $t its variable and $i its position.
func (v variant) Join(pattern, separator string) string {
	parts := make([]string, v.N)
	for i := range parts {
		name := string(rune('A' + i))
		parts[i] = strings.NewReplacer("$T", name, "$t", strings.ToLower(name), "$i", strconv.Itoa(i)).Replace(pattern)
	}
	return strings.Join(parts, separator)
}

// Each joins with commas.
func (v variant) Each(pattern string) string { return v.Join(pattern, ", ") }

// Lines joins with line breaks.
func (v variant) Lines(pattern string) string { return v.Join(pattern, "\n") }

func main() {
	least := flag.Int("min", 1, "the fewest type parameters")
	most := flag.Int("max", 4, "the most type parameters")
	flag.Parse()
	var variants []variant
	for n := *least; n <= *most; n++ {
		variants = append(variants, variant{N: n})
	}
	for _, name := range flag.Args() {
		if err := generate(name, variants); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// generate fills in the template in a file, and writes the formatted Go beside it.
func generate(name string, variants []variant) error {
	tmpl, err := template.ParseFiles(name)
	if err != nil {
		return err
	}
	out := bytes.NewBufferString(fmt.Sprintf("// Code generated from %s. DO NOT EDIT.\n\n", name))
	if err := tmpl.Execute(out, variants); err != nil {
		return err
	}
	src, err := format.Source(out.Bytes())
	if err != nil {
		return err
	}
	return os.WriteFile(strings.TrimSuffix(name, ".tmpl")+"_gen.go", src, 0o644)
}
