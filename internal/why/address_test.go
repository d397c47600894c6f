package why

import (
	"strings"
	"testing"
)

func TestAWrongAddressGetsAHint(t *testing.T) {
	a := analyse(t, sample)
	for address, want := range map[string]string{
		"local.mixd":               "nothing is called 'local.mixd'; the nearest is 'local.mixed'",
		"mixed":                    "nothing is called 'mixed'; the nearest is 'local.mixed'",
		"terraform_data.inner":     "nothing is called 'terraform_data.inner'; the nearest is 'module.m.terraform_data.inner'",
		"module.m.idd":             "nothing is called 'module.m.idd'; the nearest is 'module.m.id'",
		"local.mixed.prot":         "'local.mixed' has no part '.prot'; the nearest is '.port'",
		"local.mixed.id.x":         "'local.mixed.id' has no part '.x'",
		"terraform_data.a[0]":      "'terraform_data.a' has no 'count' or 'for_each', so it takes no key",
		"module.gone[0]":           "'module.gone' has no 'count' or 'for_each', so it takes no key",
		"terraform_data.a.inptu":   "our schema of 'terraform_data' has no attribute 'inptu'; the nearest is 'input'",
		"module.gone.y":            "'module.gone' is not installed, so we cannot look inside it",
		"check.c":                  "'check.c' has no value",
		"module.m[a].id":           "'module.m[a].id' is not an address",
		"":                         "'' is not an address",
		strings.Repeat("(", 10000): "'" + strings.Repeat("(", 200) + "' is not an address",
	} {
		if _, err := why(a, address); err == nil {
			t.Errorf("%.40s has an answer", address)
		} else {
			expectLines(t, address, strings.Split(err.Error(), "\n")[:1], want)
		}
	}
}

func TestComplete(t *testing.T) {
	a := analyse(t, sample)
	for prefix, want := range map[string]string{
		"mod":                "module.gone | module.m",
		"module.m.":          "module.m.output.id | module.m.terraform_data.inner | module.m.var.id",
		"terraform_data.a.i": "terraform_data.a.id | terraform_data.a.input",
	} {
		expectLines(t, prefix, Complete(a, prefix), want)
	}
	for _, address := range Complete(a, "") {
		if _, err := Lookup(a, address); err != nil {
			t.Errorf("the shell is offered %s: %v", address, err)
		}
	}
}
