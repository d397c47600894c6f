resource "openstack_images_image_v2" {
  plan {
    supplied = ["properties"]
    evidence = "SetNew in openstack/images_image_v2.go"
  }
}
