//go:build devtools

// Command dependson studies the depends_on entries that authors wrote in public code: which pairs of types
// they order, and how many of them `firstapply check` would have asked for. README.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

const usage = "usage: dependson checkout|pairs|recall -trees DIR [FLAG...]; -help after the command lists its flags"

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "dependson:", err)
		os.Exit(1)
	}
}

func run(arguments []string, out, log io.Writer) error {
	if len(arguments) == 0 {
		return errors.New(usage)
	}
	flags := flag.NewFlagSet("dependson "+arguments[0], flag.ExitOnError)
	list := flags.String("list", "tools/dependson/repositories.tsv", "a table of repositories, commits and owners")
	trees := flags.String("trees", "", "the directory that holds the checkouts")
	var command func([]repository) error
	switch arguments[0] {
	case "checkout":
		clones := flags.String("clones", "", "the directory that holds a clone of each repository as OWNER+NAME")
		command = func(repositories []repository) error { return checkOut(repositories, *clones, *trees) }
	case "pairs":
		s := studyFlags(flags, trees, log)
		comments := flags.Bool("comments", false, "print what authors wrote beside the entries, and not the table")
		command = func(repositories []repository) error { return s.pairs(out, repositories, *comments) }
	case "recall":
		s := studyFlags(flags, trees, log)
		each := flags.Bool("each", false, "delete one entry at a time, and not all of a folder's together")
		command = func(repositories []repository) error { return s.recall(out, repositories, *each) }
	default:
		return errors.New(usage)
	}
	if err := flags.Parse(arguments[1:]); err != nil {
		return err
	}
	if *trees == "" || flags.NArg() > 0 {
		return errors.New(usage)
	}
	repositories, err := readRepositories(*list)
	if err != nil {
		return err
	}
	return command(repositories)
}

func studyFlags(flags *flag.FlagSet, trees *string, log io.Writer) *study {
	s := &study{trees: trees, log: log}
	flags.IntVar(&s.mostFolders, "folders", 0, "take at most this many folders from a repository; 0 takes all")
	flags.IntVar(&s.leastOwners, "owners", 2, "list the pairs that at least this many owners write")
	flags.IntVar(&s.examples, "examples", 3, "the number of places to show for a pair")
	flags.Func("only", "take only the pairs whose \"LATER EARLIER\" matches this regular expression", s.setOnly)
	return s
}
