package clustertest

import (
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"firstapply/internal/testkit"
)

// isolated is set for the copy of the test that runs in its own network namespace.
const isolated = "FIRSTAPPLY_TEST_ISOLATED"

// Isolate runs the test again in a network namespace that holds only loopback, since a provider
// without settings dials whatever it finds. It reports whether the caller is that second run.
func Isolate(t *testing.T) bool {
	t.Helper()
	if os.Getenv(isolated) != "" {
		raiseLoopback(t)
		return true
	}
	unshare := []string{"--map-root-user", "--net"}
	if out, err := exec.Command("unshare", append(unshare, "true")...).CombinedOutput(); err != nil {
		testkit.Unavailable(t, fmt.Sprintf("cannot make a network namespace: %v: %s", err, out))
	}
	cmd := exec.Command("unshare", append(unshare, os.Args[0], "-test.v", "-test.run="+ownPattern(t))...)
	cmd.Env = append(os.Environ(), isolated+"=1")
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Run(); err != nil {
		t.Fatal(err)
	}
	return false
}

// ownPattern selects the test, and whichever of its subtests -run selects.
func ownPattern(t *testing.T) string {
	_, subtests, _ := strings.Cut(flag.Lookup("test.run").Value.String(), "/")
	return "^" + t.Name() + "$/" + subtests
}

func raiseLoopback(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	testkit.Must(t, err)
	for _, found := range interfaces {
		// A new namespace may hold tunnel devices too, all of them down.
		if found.Flags&net.FlagUp != 0 {
			t.Fatalf("the network namespace is not new: %s is up", found.Name)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	testkit.Must(t, err)
	request, err := unix.NewIfreq("lo")
	testkit.Must(t, err)
	request.SetUint16(unix.IFF_UP)
	testkit.Must(t, unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
	testkit.Must(t, unix.Close(socket))
}
