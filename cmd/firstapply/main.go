// Firstapply predicts whether a Terraform or OpenTofu configuration will apply in one go.
package main

import (
	"os"

	"firstapply/internal/cli"
	"firstapply/internal/collector"
)

func main() {
	collector.Tune()
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
