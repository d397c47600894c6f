//go:build devtools && linux

package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"
)

const isolatedVariable = "FIRSTAPPLY_CATALOG_ISOLATED"

// isolate starts the program again in a network namespace that holds only loopback, and returns there.
func isolate() error {
	if os.Getenv(isolatedVariable) != "" {
		return raiseLoopback()
	}
	unshare, err := exec.LookPath("unshare")
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	arguments := append([]string{unshare, "--map-root-user", "--net", "--", self}, os.Args[1:]...)
	return unix.Exec(unshare, arguments, append(os.Environ(), isolatedVariable+"=1"))
}

func raiseLoopback() (err error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, device := range interfaces {
		if device.Flags&net.FlagUp != 0 {
			return fmt.Errorf("%s is up, so this is no new namespace; unset %s", device.Name, isolatedVariable)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unix.Close(socket)) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// startMock serves a made-up token at /token to the providers that sign in before they plan. It
// refuses all else, as a proxy too, in a way that clients do not retry.
func startMock() *httptest.Server {
	const nobody = "00000000-0000-0000-0000-000000000000"
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	claims := fmt.Sprintf(`{"oid":%[1]q,"tid":%[1]q,"appid":%[1]q}`, nobody)
	token := encode(`{"alg":"none"}`) + "." + encode(claims) + "." + encode("{}")
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/token" {
			http.Error(w, "no network", http.StatusForbidden)
			return
		}
		_, _ = fmt.Fprintf(w, `{"access_token":%q,"expires_in":"86400","token_type":"Bearer"}`, token)
	}))
}
