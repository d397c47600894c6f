//go:build devtools

package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"firstapply/internal/testkit"
	"firstapply/tools/clone"
)

// rowsOf returns a table's rows without its head, and with spaces and "; " for reading.
func rowsOf(t table) []string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(t.text()), "\t", "; ")), "\n")
	return lines[2:]
}

func wantRows(t *testing.T, got table, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, rowsOf(got)); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
}

func TestGoogleCreates(t *testing.T) {
	shared := clone.File{Name: "transport/predicates.go", Text: `package transport
func IsBusy(err error) bool { return strings.Contains(err.Error(), "shelf is busy") }`}
	creates, err := mineSource([]clone.File{
		{Name: "s/library/product.go", Text: `package library
var Product = registry.Product{BaseUrl: "https://{{region}}-library.googleapis.com/v1/"}`},
		{Name: "s/people/product.go", Text: `package people
var Product = registry.Product{BaseUrl: "https://people.googleapis.com/v1/"}`},
		{Name: "s/library/book.go", Text: `package library
func init() { registry.Schema{Name: "google_book", Type: registry.SchemaTypeResource, Schema: Book()}.Register() }
func init() { registry.Schema{Name: "google_books", Type: registry.SchemaTypeDataSource, Schema: Book()}.Register() }
func Book() *schema.Resource {
	return &schema.Resource{Create: bookCreate, Delete: bookDelete, Timeouts: &schema.ResourceTimeout{
		Delete: schema.DefaultTimeout(time.Minute), Create: schema.DefaultTimeout(90 * time.Minute),
	}}
}
func bookCreate() {
	key, err := ReplaceVars(d, config, "shelves/{{shelf}}")
	MutexStore.Lock(key)
	Send(Options{Timeout: d.Timeout(schema.TimeoutCreate), ErrorRetryPredicates: []Predicate{transport.IsBusy}})
	settle()
	bookRead()
}
func settle() { LibraryOperationWaitTime(); time.Sleep(10 * time.Second); settle() }
func bookRead() { time.Sleep(time.Hour) }
func bookDelete() { MutexStore.Lock("everything") }`},
		{Name: "s/library/reader.go", Text: `package library
import other "example.com/services/people"
func init() {
	registry.Schema{Name: "google_reader", Type: registry.SchemaTypeIAMResource, Schema: iam.Of()}.Register()
}
func update() { other.NewClient() }`},
	}, []clone.File{shared})
	testkit.Must(t, err)
	wantRows(t, createsTable("google", "", creates),
		"google_book; 1h30m; yes; 10s; shelves/{{shelf}}; IsBusy for timeout; shelf is busy; library.googleapis.com; "+
			"s/library/book.go",
		"google_reader; -; -; -; -; -; -; people.googleapis.com; s/library/reader.go")
}

func TestAzureCreates(t *testing.T) {
	creates, err := mineSource([]clone.File{
		{Name: "s/town/names.go", Text: "package town\nvar StreetName = \"azurerm_street\""},
		{Name: "s/home/all.go", Text: `package home
const limit = 2 * time.Minute
func (r Registration) SupportedResources() map[string]*Resource {
	return map[string]*Resource{"azurerm_house": house()}
}
func house() *Resource { return &Resource{Create: houseCreate} }
func houseCreate() {
	locks.ByName(id.Street, town.StreetName)
	pluginsdk.Retry(limit, func() { strings.Contains(err.Error(), "NoSuchStreet") })
}
func (r *Door) ResourceType() string { return "azurerm_door" }
func (r *Door) Create() sdk.ResourceFunc {
	return sdk.ResourceFunc{Timeout: 30 * time.Minute, Func: func() {
		parent, err := houses.ParseHouseID(model.House)
		locks.ByID(parent.ID())
		r.hang()
	}}
}
func (r *Door) hang() { client.CreateThenPoll() }
func (r DoorDataSource) ResourceType() string { return "azurerm_doors" }`},
	}, nil)
	testkit.Must(t, err)
	wantRows(t, createsTable("azurerm", "", creates),
		"azurerm_door; 30m; yes; -; id of House; -; -; -; s/home/all.go",
		"azurerm_house; -; -; -; name of azurerm_street; Retry for 2m; NoSuchStreet; -; s/home/all.go")
}

func TestSourceThatDoesNotParseIsNamed(t *testing.T) {
	_, err := mineSource([]clone.File{{Name: "s/a/b.go", Text: "package a\nfunc {"}}, nil)
	if err == nil || !strings.HasPrefix(err.Error(), "s/a/b.go:2:") {
		t.Errorf("got %v", err)
	}
}
