package split

import (
	"bytes"
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"text/template"

	"firstapply/internal/paths"
)

//go:embed scripts/*.tmpl
var scriptTemplates embed.FS

const (
	// backendFile holds a stage's backend settings where the block leaves them out.
	backendFile = "backend.hcl"
	// inputsFile is where the scripts put the values that a stage receives.
	inputsFile = "stage_inputs.auto.tfvars.json"
	// migrationDir holds the migration's backup and its progress.
	migrationDir = ".migration"
)

// scriptData is what the templates see. They pass every string through shellWord.
type scriptData struct {
	Engine, Workspace, Source             string
	BackendFile, InputsFile, MigrationDir string
	// OldState and OldWorkspaces are the source's local states, where the first stage does not share them.
	OldState, OldWorkspaces string
	// WasDeployed means that one of those existed when the root was split.
	WasDeployed                 bool
	Stages                      []scriptStage
	Moves                       []scriptMove
	Terragrunt, Partial, Hosted bool
	PassesVariables             bool
	// Inventory, if set, takes the place of Moves in the migration.
	Inventory *scriptInventory
}

type scriptInventory struct {
	Moving  []scriptMove
	Staying []string
}

type scriptStage struct {
	Dir    string
	Inputs []scriptInput
}

type scriptInput struct {
	From, Name string
	Required   bool
}

type scriptMove struct{ Dir, Address string }

func (b *builder) scriptData() scriptData {
	data := scriptData{
		Engine: string(b.Config.Engine.Kind), Workspace: b.Config.Workspace, Source: paths.Relative(b.out, b.root),
		BackendFile: backendFile, InputsFile: inputsFile, MigrationDir: migrationDir,
		Terragrunt: b.options.Wiring == Terragrunt, Partial: b.backend.partial, Hosted: b.backend.hosted(),
		PassesVariables: b.options.Wiring == Variables && len(b.crossings) > 0,
	}
	for setting, old := range map[string]*string{"path": &data.OldState, "workspace_dir": &data.OldWorkspaces} {
		name := b.localPath(0, setting)
		if b.backend.kind == "local" && paths.Within(b.stageDir(0), paths.Join(b.stageDir(0), name)) {
			_, err := b.Config.FS.Stat(path.Join(b.root, name))
			*old, data.WasDeployed = name, data.WasDeployed || err == nil
		}
	}
	for i, stage := range b.cut.Stages {
		s := scriptStage{Dir: stage.Dir}
		for _, c := range slices.Concat(b.receivedFrom(i)...) {
			s.Inputs = append(s.Inputs, scriptInput{b.cut.Stages[c.from].Dir, c.name, c.required})
		}
		data.Stages = append(data.Stages, s)
	}
	if data.Moves = b.scriptMoves(b.cut.Moves); b.inventory != nil {
		data.Inventory = &scriptInventory{b.scriptMoves(b.inventory.Moving), b.inventory.Staying}
	}
	return data
}

func (b *builder) scriptMoves(moves []Move) []scriptMove {
	var named []scriptMove
	for _, move := range moves {
		named = append(named, scriptMove{b.cut.Stages[move.Stage].Dir, move.Address})
	}
	return named
}

func (b *builder) writeScripts() error {
	all, err := template.New("").Funcs(template.FuncMap{"word": shellWord}).ParseFS(scriptTemplates, "scripts/*.tmpl")
	if err != nil {
		return err
	}
	data := b.scriptData()
	for _, name := range []string{"apply.sh", "destroy.sh", "migrate-state.sh"} {
		var text bytes.Buffer
		if err := all.ExecuteTemplate(&text, name+".tmpl", data); err != nil {
			return err
		}
		b.add(path.Join(b.out, name), text.Bytes(), 0o755)
	}
	return nil
}

// shellWord quotes text as one word in which bash expands nothing.
func shellWord(text string) string {
	special := func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune("'\\$`~", r) }
	if !strings.ContainsFunc(text, special) {
		return "'" + text + "'"
	}
	var word strings.Builder
	for _, c := range []byte(text) {
		if special(rune(c)) {
			fmt.Fprintf(&word, `\x%02x`, c)
		} else {
			word.WriteByte(c)
		}
	}
	return "$'" + word.String() + "'"
}
