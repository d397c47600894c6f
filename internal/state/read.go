package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/config"
)

// The limits on a state or a plan.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = 512 << 20
	// MaxValueDepth is how deeply one attribute may nest. A deeper one counts as a value that we cannot tell.
	MaxValueDepth = 100
)

// rawVersion is the state format that both engines have written since Terraform 0.12.
const rawVersion = 4

// document has the fields of every kind of file that users pass, so that one pass tells them apart.
type document struct {
	Version   *int          `json:"version"`
	Resources []rawResource `json:"resources"`

	FormatVersion string `json:"format_version"`
	Values        struct {
		Root shownModule `json:"root_module"`
	} `json:"values"`

	PlannedValues   present `json:"planned_values"`
	ProviderSchemas present `json:"provider_schemas"`
	EncryptedData   present `json:"encrypted_data"`
	Backend         present `json:"backend"`
}

// present notes that a field is there, without keeping it.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

// ReadState reads the output of `state pull` or of `show -json`. Size is a hint, or 0.
func ReadState(name string, from io.Reader, size int64) (*Snapshot, error) {
	text, err := readAll(name, from, size)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, fmt.Errorf("%s: the state is empty; if nothing is deployed yet, leave out `--state`", name)
	}
	doc, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	switch {
	case bool(doc.PlannedValues):
		return nil, fmt.Errorf("%s: this is a plan, not a state; pass it with `--plan`", name)
	case doc.Version != nil:
		return readRaw(name, doc)
	case doc.FormatVersion != "" && !bool(doc.ProviderSchemas):
		return readShown(name, doc)
	}
	return nil, fmt.Errorf("%s: this is not a state; give the output of `terraform state pull` or `terraform show -json`", name)
}

// parse reads the outline of a file, and refuses the formats that we cannot read.
func parse(name string, text []byte) (*document, error) {
	if bytes.HasPrefix(text, []byte("PK\x03\x04")) {
		return nil, fmt.Errorf("%s: this is a saved plan in the engine's own format; give the output of `terraform show -json` on it, with `--plan`", name)
	}
	doc := &document{}
	err := json.Unmarshal(text, doc)
	major, _, _ := strings.Cut(doc.FormatVersion, ".")
	switch {
	case bool(doc.EncryptedData):
		return nil, fmt.Errorf("%s: the file is encrypted; give the output of `tofu state pull` or `tofu show -json`, which decrypt it", name)
	case doc.Version != nil && *doc.Version > rawVersion:
		return nil, fmt.Errorf("%s: the state has format version %d, which is newer than the version %d that this firstapply reads", name, *doc.Version, rawVersion)
	case doc.Version != nil && *doc.Version < rawVersion && bool(doc.Backend):
		return nil, fmt.Errorf("%s: this holds a backend's settings, not a state; give the output of `terraform state pull`", name)
	case doc.Version != nil && *doc.Version > 0 && *doc.Version < rawVersion:
		return nil, fmt.Errorf("%s: the state has format version %d, from before Terraform 0.12; `terraform state pull` upgrades it", name, *doc.Version)
	case major != "" && major != "0" && major != "1":
		return nil, fmt.Errorf("%s: its `format_version` is newer than the 1.x that this firstapply reads", name)
	case err != nil:
		return nil, malformed(name, text, err)
	case doc.Version != nil && *doc.Version != rawVersion:
		return nil, fmt.Errorf("%s: its `version` is none that an engine writes", name)
	}
	return doc, nil
}

type rawResource struct {
	Module    string `json:"module"`
	Mode      string `json:"mode"`
	Type      string `json:"type"`
	Name      string `json:"name"`
	Provider  string `json:"provider"`
	Instances []struct {
		Key          json.RawMessage `json:"index_key"`
		Status       string          `json:"status"`
		Deposed      string          `json:"deposed"`
		Provider     string          `json:"provider"`
		Attributes   json.RawMessage `json:"attributes"`
		DependsOn    []string        `json:"dependencies"`
		CreatesFirst bool            `json:"create_before_destroy"`
	} `json:"instances"`
}

func readRaw(name string, doc *document) (*Snapshot, error) {
	snapshot := &Snapshot{Name: name}
	providers := map[string]ProviderAddress{}
	for position, resource := range doc.Resources {
		calls, ok := addr.ParseModule(resource.Module)
		for _, instance := range resource.Instances {
			step, isValid := resourceStep(resource.Mode, resource.Type, resource.Name, instance.Key)
			if !ok || !isValid {
				return nil, fmt.Errorf("%s: resource number %d has an address that is not valid", name, position+1)
			}
			// OpenTofu names the provider on each instance when its block has for_each.
			provider := resource.Provider + instance.Provider
			if _, seen := providers[provider]; !seen {
				providers[provider] = parseProvider(provider)
			}
			snapshot.Objects = append(snapshot.Objects, &Object{
				Address: addr.Address{Calls: calls, Resource: step}, Data: resource.Mode == "data", Tainted: instance.Status == "tainted",
				DeposedKey: instance.Deposed, Provider: providers[provider], Values: Values{instance.Attributes, true},
				DependsOn: instance.DependsOn, CreatesFirst: instance.CreatesFirst,
			})
		}
	}
	return snapshot, nil
}

func resourceStep(mode, resourceType, name string, key json.RawMessage) (addr.Step, bool) {
	step := addr.Step{Name: resourceType + "." + name}
	if mode != "managed" {
		step.Name = mode + "." + step.Name
	}
	var text string
	if index, err := strconv.Atoi(string(key)); err == nil {
		step.Key = "[" + strconv.Itoa(index) + "]"
	} else if len(key) > 0 && string(key) != "null" {
		if json.Unmarshal(key, &text) != nil {
			return addr.Step{}, false
		}
		step.Key = addr.SpellKey(cty.StringVal(text))
	}
	return step, resourceType != "" && name != "" && mode != ""
}

func parseProvider(text string) ProviderAddress {
	parsed, ok := addr.ParseProvider(text)
	address := providerCalled(parsed.FullName)
	address.Known, address.Calls, address.Alias = ok, parsed.Calls, parsed.Alias
	return address
}

// providerCalled returns all that a provider's full name says of its configuration.
func providerCalled(fullName string) ProviderAddress {
	source, _ := config.ShortSource(fullName)
	return ProviderAddress{Source: source}
}

// shownModule is a module in the output of `show -json`. terraform-json would decode every value up
// front, which a large state cannot afford.
type shownModule struct {
	Address   string `json:"address"`
	Resources []struct {
		Mode      string          `json:"mode"`
		Type      string          `json:"type"`
		Name      string          `json:"name"`
		Key       json.RawMessage `json:"index"`
		Provider  string          `json:"provider_name"`
		Tainted   bool            `json:"tainted"`
		Deposed   string          `json:"deposed_key"`
		Values    json.RawMessage `json:"values"`
		DependsOn []string        `json:"depends_on"`
	} `json:"resources"`
	Children []shownModule `json:"child_modules"`
}

func readShown(name string, doc *document) (*Snapshot, error) {
	snapshot := &Snapshot{Name: name}
	for modules := []shownModule{doc.Values.Root}; len(modules) > 0; modules = modules[1:] {
		module := modules[0]
		modules = append(modules, module.Children...)
		calls, ok := addr.ParseModule(module.Address)
		for _, resource := range module.Resources {
			step, isValid := resourceStep(resource.Mode, resource.Type, resource.Name, resource.Key)
			if !ok || !isValid {
				return nil, fmt.Errorf("%s: resource number %d has an address that is not valid", name, len(snapshot.Objects)+1)
			}
			snapshot.Objects = append(snapshot.Objects, &Object{
				Address: addr.Address{Calls: calls, Resource: step}, Data: resource.Mode == "data", Tainted: resource.Tainted,
				DeposedKey: resource.Deposed, Values: Values{encoded: resource.Values},
				Provider: providerCalled(resource.Provider), DependsOn: resource.DependsOn,
			})
		}
	}
	return snapshot, nil
}
