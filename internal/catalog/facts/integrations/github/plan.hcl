resource "github_team_members" {
  plan {
    supplied = ["team_id"]
    evidence = "SetNew in github/util_diff.go"
  }
}

resource "github_repository_collaborators" {
  plan {
    supplied = ["owner_configured"]
    evidence = "SetNew in github/resource_github_repository_collaborators.go"
  }
}
