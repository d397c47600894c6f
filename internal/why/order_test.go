package why

import (
	"testing"
)

func TestOrder(t *testing.T) {
	a := analyse(t, sample)
	for pair, want := range map[[2]string]string{
		{"terraform_data.two[0].id", "terraform_data.a"}: "'terraform_data.two' waits for 'terraform_data.a' | 'input' in 'terraform_data.two' waits for 'terraform_data.a'",
		{"terraform_data.a", "output.o"}: "'terraform_data.a' does not wait for 'output.o', but 'output.o' waits for it | 'output.o' waits for 'module.m.output.id'" +
			" | 'module.m.output.id' waits for 'module.m.var.id' | the input 'id' of 'module.m' waits for 'terraform_data.a'",
		{"module.m", "terraform_data.a"}:                      "'module.m' waits for 'terraform_data.a' | the input 'id' of 'module.m' waits for 'terraform_data.a'",
		{"module.m.terraform_data.inner", "terraform_data.a"}: "nothing orders 'module.m.terraform_data.inner' and 'terraform_data.a'",
		{"local.far", "terraform_data.a"}:                     "cannot tell whether anything orders 'local.far' and 'terraform_data.a': a module between them is not installed",
		{"local.p", "local.q"}:                                "'local.p' waits for 'local.q', on a cycle | 'local.p' waits for 'local.q' | 'local.q' waits for 'local.p'",
		{"local.p", "local.p"}:                                "'local.p' waits for itself, on a cycle | 'local.p' waits for 'local.q' | 'local.q' waits for 'local.p'",
		{"local.now", "local.now"}:                            "'local.now' does not wait for itself",
	} {
		from, _ := Lookup(a, pair[0])
		to, _ := Lookup(a, pair[1])
		order := OrderOf(a, from, to)
		got := []string{order.Headline()}
		for _, step := range append(order.Chain, order.Reverse...) {
			got = append(got, step.Message)
		}
		expectLines(t, pair[0]+" "+pair[1], got, want)
	}
}
