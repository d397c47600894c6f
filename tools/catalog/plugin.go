//go:build devtools && linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"
)

// plugin is a provider's program, spoken to in the plugin protocol, version 5 or 6. An engine would
// load every schema for each plan and refuse arguments that conflict; a call takes a millisecond.
type plugin struct {
	program     string
	environment []string
	settings    cty.Value

	process  *exec.Cmd
	client   *http.Client
	protocol string
	// refusal is what the provider said against its settings. Most types plan all the same.
	refusal []complaint
}

// complaint is an error diagnostic, with the dotted path of the argument that it is about, if any.
type complaint struct{ text, path string }

// answer is a provider's plan for one object.
type answer struct {
	planned    cty.Value
	replacing  []string
	complaints []complaint
}

const (
	magicCookie = "TF_PLUGIN_MAGIC_COOKIE=d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"
	// callTimeout ends a plan that keeps retrying a server.
	callTimeout      = 20 * time.Second
	configureTimeout = 2 * time.Minute
	// grpcHeader is the size of a frame's flag and length.
	grpcHeader = 5
)

// errNoAnswer is a call during which the provider crashed or ran out of time.
var errNoAnswer = errors.New("no answer")

func (p *plugin) start() error {
	p.process = exec.Command(p.program)
	p.process.Env = append([]string{magicCookie, "PLUGIN_PROTOCOL_VERSIONS=5,6", "TF_LOG_SDK=off"}, p.environment...)
	output, err := p.process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := p.process.Start(); err != nil {
		return err
	}
	// The greeting is CORE-VERSION|PROTOCOL|NETWORK|ADDRESS|grpc.
	greeting, _ := bufio.NewReader(output).ReadString('\n')
	parts := strings.Split(greeting, "|")
	if len(parts) < 4 {
		return fmt.Errorf("%s did not greet as a provider: %q", p.program, greeting)
	}
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(true)
	transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, parts[2], parts[3])
	}
	p.protocol, p.client = parts[1], &http.Client{Transport: transport}

	if _, err := p.post(p.named("GetSchema", "GetProviderSchema"), nil, configureTimeout); err != nil {
		return err
	}
	request, err := message(nil).text(1, "1.11.5").values(2, p.settings.Type(), p.settings)
	if err != nil {
		return err
	}
	response, err := p.post(p.named("Configure", "ConfigureProvider"), request, configureTimeout)
	p.refusal = complaintsIn(response.fields(1))
	return err
}

func (p *plugin) stop() {
	if p.process != nil && p.process.Process != nil {
		_ = p.process.Process.Kill() // it may have crashed
		_ = p.process.Wait()
	}
}

func (p *plugin) named(inFive, inSix string) string {
	if p.protocol == "5" {
		return inFive
	}
	return inSix
}

func (p *plugin) validate(typeName string, ty cty.Type, written cty.Value) ([]complaint, error) {
	request, err := message(nil).text(1, typeName).values(2, ty, written)
	if err != nil {
		return nil, err
	}
	response, err := p.call(p.named("ValidateResourceTypeConfig", "ValidateResourceConfig"), request)
	return complaintsIn(response.fields(1)), err
}

func (p *plugin) plan(typeName string, ty cty.Type, prior, proposed, written cty.Value) (answer, error) {
	request, err := message(nil).text(1, typeName).values(2, ty, prior, proposed, written)
	if err != nil {
		return answer{}, err
	}
	response, err := p.call("PlanResourceChange", request)
	if err != nil {
		return answer{}, err
	}
	a := answer{complaints: complaintsIn(response.fields(4))}
	if len(a.complaints) > 0 {
		return a, nil
	}
	for _, path := range response.fields(2) {
		a.replacing = append(a.replacing, dotted(path))
	}
	if a.planned, err = msgpack.Unmarshal(response.field(1).field(1), ty); err != nil {
		a.complaints = []complaint{{text: err.Error()}}
	}
	return a, nil
}

// call starts the provider again if it has crashed.
func (p *plugin) call(method string, request message) (message, error) {
	response, err := p.post(method, request, callTimeout)
	if err == nil {
		return response, nil
	}
	if !errors.Is(err, context.DeadlineExceeded) {
		p.stop()
		if err := p.start(); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%w: %w", errNoAnswer, err)
}

// post makes one unary gRPC call.
func (p *plugin) post(method string, request message, timeout time.Duration) (message, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(request))), request...)
	address := "http://plugin/tfplugin" + p.protocol + ".Provider/" + method
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(frame))
	if err != nil {
		return nil, err
	}
	post.Header = http.Header{"Content-Type": {"application/grpc"}, "Te": {"trailers"}}
	response, err := p.client.Do(post)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	if len(body) < grpcHeader {
		return nil, fmt.Errorf("%s: %s", method, response.Header.Get("Grpc-Message"))
	}
	return body[grpcHeader:], nil
}

// message is an encoded protocol buffer. The field numbers are those of tfplugin5.proto and tfplugin6.proto.
type message []byte

func (m message) text(number protowire.Number, text string) message {
	return protowire.AppendString(protowire.AppendTag(m, number, protowire.BytesType), text)
}

// values adds a DynamicValue for each value, in fields that are numbered from first.
func (m message) values(first protowire.Number, ty cty.Type, values ...cty.Value) (message, error) {
	for i, value := range values {
		packed, err := msgpack.Marshal(value, ty)
		if err != nil {
			return nil, err
		}
		m = m.text(first+protowire.Number(i), string(message(nil).text(1, string(packed))))
	}
	return m, nil
}

// fields returns each occurrence of a field. A number stays encoded.
func (m message) fields(wanted protowire.Number) []message {
	var found []message
	for len(m) > 0 {
		number, kind, size := protowire.ConsumeField(m)
		if size < 0 {
			break
		}
		if number == wanted {
			content := m[protowire.SizeTag(number):size]
			if kind == protowire.BytesType {
				content, _ = protowire.ConsumeBytes(content)
			}
			found = append(found, content)
		}
		m = m[size:]
	}
	return found
}

func (m message) field(number protowire.Number) message {
	if found := m.fields(number); len(found) > 0 {
		return found[0]
	}
	return nil
}

func complaintsIn(diagnostics []message) []complaint {
	const severityError = "\x01"
	var found []complaint
	for _, d := range diagnostics {
		if string(d.field(1)) == severityError {
			found = append(found, complaint{text: string(d.field(2)) + " " + string(d.field(3)), path: dotted(d.field(4))})
		}
	}
	return found
}

// dotted returns the names in an AttributePath, without its keys.
func dotted(path message) string {
	var names []string
	for _, step := range path.fields(1) {
		if name := step.field(1); len(name) > 0 {
			names = append(names, string(name))
		}
	}
	return strings.Join(names, ".")
}
