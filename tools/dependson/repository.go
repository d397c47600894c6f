//go:build devtools

package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"firstapply/tools/clone"
)

type repository struct {
	name, commit string
	// owner is the organisation behind the repository, which may have several GitHub accounts.
	owner string
}

const (
	// wantedFiles are a configuration's own files, and those that it commonly reads.
	wantedFiles = `\.(tf|tofu|tfvars|hcl|json|ya?ml|tpl|tftpl|tmpl)$`
	largestFile = 1 << 20
)

func readRepositories(name string) ([]repository, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = '\t', '#', 3
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(rows) == 0 || !slices.Equal(rows[0], []string{"repository", "commit", "owner"}) {
		return nil, fmt.Errorf("%s:1: the columns must be repository, commit and owner", name)
	}
	var repositories []repository
	for _, row := range rows[1:] {
		repositories = append(repositories, repository{name: row[0], commit: row[1], owner: row[2]})
	}
	return repositories, nil
}

func (r repository) in(dir string) string {
	return filepath.Join(dir, strings.ReplaceAll(r.name, "/", "+"))
}

// checkOut writes the trees that are not there yet.
func checkOut(repositories []repository, clones, trees string) error {
	if clones == "" {
		return errors.New("checkout needs -clones")
	}
	for _, r := range repositories {
		if _, err := os.Stat(r.in(trees)); err == nil {
			continue
		}
		files, _, err := clone.Clone{Dir: r.in(clones), Revision: r.commit}.Present(".", wantedFiles)
		if err != nil {
			return err
		}
		partial := r.in(trees) + ".partial"
		if err := writeTree(partial, files); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		if err := os.Rename(partial, r.in(trees)); err != nil {
			return err
		}
	}
	return nil
}

func writeTree(dir string, files []clone.File) error {
	// The .git directory marks the top of the repository, within which file() may read.
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(filepath.Join(dir, ".git"), 0o755)); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	for _, file := range files {
		target := path.Join(path.Dir(file.Name), file.Text)
		leavesTree := file.Link && (path.IsAbs(file.Text) || !filepath.IsLocal(target))
		if leavesTree || len(file.Text) > largestFile {
			continue
		}
		if err = root.MkdirAll(path.Dir(file.Name), 0o755); err == nil && file.Link {
			err = root.Symlink(file.Text, file.Name)
		} else if err == nil {
			err = root.WriteFile(file.Name, []byte(file.Text), 0o644)
		}
		if err != nil {
			break
		}
	}
	return errors.Join(err, root.Close())
}

// foldersWithEntries lists the folders in which a .tf file says depends_on. Their order is that of a hash, so
// that the first few are a fair sample.
func foldersWithEntries(tree string) ([]string, error) {
	var folders []string
	files := os.DirFS(tree)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || path.Ext(name) != ".tf" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if bytes.Contains(text, []byte("depends_on")) {
			folders = append(folders, path.Dir(name))
		}
		return err
	})
	slices.SortFunc(folders, func(a, b string) int {
		x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
		return bytes.Compare(x[:], y[:])
	})
	return slices.Compact(folders), err
}
