package cli

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"firstapply/internal/testkit"
)

func joined(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func findingsOnOneLine(n int) map[string]string {
	return map[string]string{"main.tf.json": `{"resource": {"random_id": {` + joined(n, `"i%d": {}`) + `}, "terraform_data": {` +
		joined(n, `"r%[1]d": {"count": "${length(random_id.i%[1]d.hex)}"}`) + "}}}"}
}

func instancesKeyedByID(n int) map[string]string {
	resource := func(name, instance string) string {
		return `{"mode": "managed", "type": "terraform_data", "name": "` + name + `", "instances": [` + joined(n, instance) + "]}"
	}
	return map[string]string{
		"main.tf": fmt.Sprintf("resource \"terraform_data\" \"a\" { count = %d }\n", n) +
			"resource \"terraform_data\" \"b\" { for_each = toset(terraform_data.a[*].id) }\n",
		"state.json": `{"version": 4, "resources": [` + resource("a", `{"index_key": %[1]d, "attributes": {"id": "a%[1]d"}}`) + "," +
			resource("b", `{"index_key": "a%[1]d", "attributes": {"id": "b%[1]d"}}`) + "]}",
	}
}

// BenchmarkScale runs each command at one size and at ten times that.
func BenchmarkScale(b *testing.B) {
	for _, shape := range []struct {
		name, command, says string
		files               func(n int) map[string]string
	}{
		{"findings on one line", "check", "", findingsOnOneLine},
		{"moved instances", "fix --diff --unsafe --state state.json", "adds `moved` blocks", instancesKeyedByID},
	} {
		for _, n := range []int{100, 1000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				b.Chdir(testkit.Tree(b, shape.files(n)))
				for b.Loop() {
					var said strings.Builder
					if status := Main(strings.Fields(shape.command), nil, io.Discard, &said); status > 1 || !strings.Contains(said.String(), shape.says) {
						b.Fatalf("status %d: %s", status, &said)
					}
				}
			})
		}
	}
}
