//go:build devtools

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/tools/clone"
)

// awsDocsTables reads the aws provider's examples from Pulumi's package, which has them in TypeScript.
func awsDocsTables(dir string) ([]table, error) {
	files := os.DirFS(dir)
	var manifest struct{ Name, Version, License string }
	text, err := fs.ReadFile(files, "package.json")
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	names, err := fs.Glob(files, "*/*.d.ts")
	if err != nil {
		return nil, err
	}
	types := newAWSTypes(catalog.New().Types("hashicorp/aws", config.Managed))
	examples := examples{}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		examples.addTypeScript(clone.File{Name: name, Text: string(text)}, types)
	}
	credit := fmt.Sprintf("%s (%s) %s", manifest.Name, manifest.License, manifest.Version)
	return []table{examples.table("aws", credit)}, nil
}

var (
	typeScriptExample = regexp.MustCompile("(?s)```typescript(.*?)```")
	declaration       = regexp.MustCompile(`(?:const (\w+) = |(\w+)\.push\()(?:new aws\.(\w+\.\w+)\(|aws\.[\w.]+\()`)
	dependsOn         = regexp.MustCompile(`dependsOn: \[([^\]]*)\]`)
	identifier        = regexp.MustCompile(`\w+`)
)

func (e examples) addTypeScript(page clone.File, types awsTypes) {
	if !strings.Contains(page.Text, "dependsOn") {
		return
	}
	// An example may name a block that another on the page declares.
	onPage := declared(page.Text, types)
	for _, example := range typeScriptExample.FindAllString(page.Text, -1) {
		own := declared(example, types)
		for _, at := range dependsOn.FindAllStringSubmatchIndex(example, -1) {
			before := declaration.FindAllStringSubmatch(example[:at[0]], -1)
			if len(before) == 0 {
				continue
			}
			block := before[len(before)-1]
			for _, name := range identifier.FindAllString(example[at[2]:at[3]], -1) {
				earlier, found := own[name]
				if !found {
					earlier = types.ofUndeclared(name)
				}
				if !found && earlier == "" {
					earlier = onPage[name]
				}
				if later := types.ofClass(block[3]); later != "" && earlier != "" && name != block[1] {
					e.add(pair{later, earlier}, inDocs, page.Name)
				}
			}
		}
	}
}

// declared returns the type of each variable. It is empty where one name has several types.
func declared(text string, types awsTypes) map[string]string {
	variables := map[string]string{}
	for _, match := range declaration.FindAllStringSubmatch(text, -1) {
		name, typeName := match[1]+match[2], types.ofClass(match[3])
		if other, found := variables[name]; found && other != typeName {
			typeName = ""
		}
		variables[name] = typeName
	}
	return variables
}

// awsTypes holds Terraform's type names by their letters alone, which makes camel case comparable.
type awsTypes map[string]string

func letters(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func newAWSTypes(names []string) awsTypes {
	types := awsTypes{}
	for _, name := range names {
		types[letters(name)] = name
	}
	return types
}

// otherPrefix holds the services that Pulumi does not call what Terraform's type names do.
var otherPrefix = map[string]string{
	"amp": "prometheus", "cfg": "config", "costexplorer": "ce", "directconnect": "dx", "rds": "db",
}

// otherName holds the classes whose names follow no pattern.
var otherName = map[string]string{
	"cfg.RecorderStatus":         "aws_config_configuration_recorder_status",
	"cfg.Recorder":               "aws_config_configuration_recorder",
	"cfg.Rule":                   "aws_config_config_rule",
	"cloudtrail.Trail":           "aws_cloudtrail",
	"lb.LoadBalancer":            "aws_lb",
	"s3.BucketObjectv2":          "aws_s3_object",
	"s3.BucketReplicationConfig": "aws_s3_bucket_replication_configuration",
}

// ofClass returns the type for a class such as "eks.NodeGroup", or "".
func (types awsTypes) ofClass(class string) string {
	if typeName := otherName[class]; typeName != "" {
		return typeName
	}
	service, name, _ := strings.Cut(strings.TrimSuffix(class, "V2"), ".")
	for _, prefix := range []string{service, otherPrefix[service], ""} {
		if typeName := types[letters("aws"+prefix+name)]; typeName != "" {
			return typeName
		}
	}
	return ""
}

// ofUndeclared reads the type from a name such as exampleAwsIamRole, which Pulumi gives a block that an
// example mentions and leaves out.
func (types awsTypes) ofUndeclared(name string) string {
	_, rest, _ := strings.Cut(name, "Aws")
	return types[letters("aws"+rest)]
}
