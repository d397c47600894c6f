package clustertest

import (
	"cmp"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"firstapply/internal/testkit"
)

const (
	serverURL   = "https://127.0.0.1:6443"
	serverToken = "test-token"
)

// Cluster is a real API server without controllers, so only objects that need none become ready.
type Cluster struct {
	// Engine is the name of the engine's program.
	Engine string

	certificate string
	client      *http.Client
	environment []string
}

// Run calls test with a new cluster. It does so in a second process, which runs only t, so it should
// be the first thing that t does. programs names any that the test needs besides the engine.
func Run(t *testing.T, test func(*Cluster), programs ...string) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests with an API server")
	}
	c := &Cluster{Engine: cmp.Or(os.Getenv("ENGINE"), "tofu")}
	testkit.Need(t, append(programs, "unshare", "etcd", "kube-apiserver", c.Engine)...)
	mirror := providerMirror(t, "kubernetes", "helm")
	if Isolate(t) {
		c.start(t)
		c.setEnvironment(t, mirror)
		test(c)
	}
}

func (c *Cluster) start(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	// The standard library's test certificate is valid for 127.0.0.1, and comes with a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	testkit.Must(t, err)
	c.certificate, c.client = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})), lender.Client()
	for name, text := range map[string]string{
		"crt": c.certificate, "key": string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
		"tokens": serverToken + ",admin,1,system:masters\n",
	} {
		testkit.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	background(t, dir, "etcd", "--data-dir=db", "--unsafe-no-fsync")
	background(t, dir, "kube-apiserver", "--etcd-servers=http://127.0.0.1:2379", "--bind-address=127.0.0.1",
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--tls-cert-file=crt", "--tls-private-key-file=key",
		"--token-auth-file=tokens", "--service-account-issuer=test", "--service-account-key-file=key", "--service-account-signing-key-file=key")
	for deadline := time.Now().Add(3 * time.Minute); !c.answers("/readyz") || !c.answers("/api/v1/namespaces/default"); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(dir, "kube-apiserver.log"))
			t.Fatalf("the API server did not start:\n%s", log)
		}
	}
}

func background(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	log, err := os.Create(filepath.Join(dir, program+".log"))
	testkit.Must(t, err)
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	testkit.Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = log.Close()
	})
}

func (c *Cluster) answers(path string) bool {
	status, _ := c.get(path)
	return status == http.StatusOK
}

// get returns status 0 where there is no answer.
func (c *Cluster) get(path string) (int, []byte) {
	request, err := http.NewRequest(http.MethodGet, serverURL+path, nil)
	if err != nil {
		return 0, nil
	}
	request.Header.Set("Authorization", "Bearer "+serverToken)
	response, err := c.client.Do(request)
	if err != nil {
		return 0, nil
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, body
}

// Object is what the tests look at in a Kubernetes object.
type Object struct {
	Metadata struct{ UID, ResourceVersion string }
	Data     map[string]string
}

// Objects returns those of some objects that exist, by their path in the API.
func (c *Cluster) Objects(t *testing.T, paths []string) map[string]Object {
	t.Helper()
	found := map[string]Object{}
	for _, path := range paths {
		switch status, body := c.get(path); status {
		case http.StatusOK:
			var o Object
			testkit.Must(t, json.Unmarshal(body, &o))
			found[path] = o
		case http.StatusNotFound:
		default:
			t.Fatalf("GET %s: status %d: %s", path, status, body)
		}
	}
	return found
}
