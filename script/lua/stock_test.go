//go:build e2e

package lua_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// grammar gives the forms of each part of a random program. The first two of each lead to no more nesting.
var grammar = map[string][]string{
	"name":   {"a", "b", "c", "d"},
	"target": {"<name>", "<name>", "up", "global", "t.x", "t[1]"},
	"atom":   {"<target>", "<name>", "1", "nil", "true", "false", "'s'", "(...)"},
	"value": {
		"<atom>", "<target>", "(<value> and <value>)", "(<value> or <value>)", "(<value> and <value> or <value>)", "(not <value>)",
		"(<value> == <value>)", "(num(<value>) < 3)", "(num(<value>) + 1)", "id(<values>)", "({<value>, x = <value>, <value>})[2]",
		"(function(...) return <values> end)(<values>)", "#('' .. num(<value>))", "select('#', <values>)",
	},
	"values": {"<value>", "<value>, <value>", "<value>, ...", "<value>, id()", "<value>, id(1, 2)"},
	"block":  {"<step>", "<step> <step>", "<step> <step> <step>"},
	"body":   {"<block>", "if <value> then break end <block>", "if <value> then <block> break end"},
	"step": {
		"<target> = <value>;", "print(<values>);", "<target>, <target> = <values>;", "local a, c = <values>;", "local <name>;",
		"later[#later + 1] = function() a = num(a) + 1 return a, <name> end;",
		"if <value> then <block> elseif <value> then <block> else <block> end",
		"for <name> = 1, 2 do <body> end", "for a, b in next, {6, 7} do <body> end", "for <name> in ipairs({4, 5}) do <body> end",
		"do local i = 0 while (<value> or i < 1) and i < 2 do i = i + 1; <body> end end",
		"do local i = 0 repeat i = i + 1; <body> until i > 1 or <value> end",
		"print(pcall(function(...) <block> error('e', 0) end, <values>));",
		"do local co = coroutine.wrap(function(...) <block> a, b = coroutine.yield(<values>) return <values> end) print(co()) print(co(<values>)) end",
	},
}

const randomProgram = `do local up = 7; global = 8;
(function(...) local a, b, c, d, t, later = 1, false, nil, 'z', {}, {}
<block> <block>
print(a, b, c, d, up, global, t.x, t[1]) for _, f in ipairs(later) do print(f()) end
end)(5, 6) end
`

var part = regexp.MustCompile(`<[a-z]+>`)

func expand(r *rand.Rand, form string, depth int) string {
	return part.ReplaceAllStringFunc(form, func(name string) string {
		forms := grammar[strings.Trim(name, "<>")]
		if depth <= 0 {
			forms = forms[:2]
		}
		return expand(r, forms[r.IntN(len(forms))], depth-1)
	})
}

func stockOutput(t *testing.T, src string) string {
	stock := exec.CommandContext(t.Context(), "lua5.1", "-")
	stock.Stdin = strings.NewReader(src)
	out, err := stock.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v: %s\n%s", err, out, src)
	}
	return string(out)
}

func TestRandomLibraryCallsGiveWhatLuaDoes(t *testing.T) {
	t.Parallel()
	program, err := os.ReadFile("testdata/stock/random_calls.lua")
	must(t, err)
	for seed := 1; seed <= 4; seed++ {
		src := fmt.Sprintf("local seed = %d %s", seed, program)
		got, want := strings.Split(run(t, "t.lua", src), "\n"), strings.Split(stockOutput(t, src), "\n")
		if len(got) != len(want) {
			t.Fatalf("seed %d: %d lines, want %d; the last is %s", seed, len(got), len(want), got[len(got)-1])
		}
		for i := range want {
			if got[i] != want[i] {
				t.Errorf("seed %d:\n got %s\nwant %s", seed, got[i], want[i])
			}
		}
	}
}

func TestRandomProgramsPrintWhatLuaDoes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		src := `function id(...) return ... end function num(x) return type(x) == "number" and x or 4 end ` +
			expand(rand.New(rand.NewPCG(seed, 0)), randomProgram, 7)
		want := stockOutput(t, src)
		if got := run(t, "t.lua", src); got != want {
			t.Fatalf("seed %d:\n%s\nprinted\n%s\nwant\n%s", seed, src, got, want)
		}
	}
}
