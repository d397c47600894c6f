package check

import (
	"fmt"
	"strings"
	"testing"
)

// The call holds the `count` that fails, so no address without its keys helps.
func TestKeysFromAFileAreNeverPrinted(t *testing.T) {
	for keys, target := range map[string]string{
		`{ a = 1 }`:                         `-target='module.m["a"].random_id.new'` + thenAll,
		`jsondecode(file("t"))`:             "such as a variable of type `bool`",
		`jsondecode(templatefile("t", {}))`: "such as a variable of type `bool`",
	} {
		result := checkText(map[string]string{
			"main.tf":   "locals { keys = " + keys + " }\nmodule \"m\" {\nsource = \"./m\"\nfor_each = local.keys\n}",
			"m/main.tf": newID + counted("length(random_id.new.hex)"),
			"t":         `{"secret": 1}`,
		})
		if len(result.Findings) != 1 || !strings.HasSuffix(result.Findings[0].Help, target) || strings.Contains(fmt.Sprint(result.Findings), "secret") {
			t.Errorf("%s: got %v, want %s", keys, result.Findings, target)
		}
	}
}
