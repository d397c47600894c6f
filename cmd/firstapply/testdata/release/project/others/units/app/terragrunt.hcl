dependency "net" {
  config_path = "../net"
}
