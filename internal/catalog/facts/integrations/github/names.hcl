resource "github_*" {
  scope "owner" {
    login    = true
    always   = true
    settings = ["owner", "organization", "base_url"]
    evidence = "docs/index.md"
  }

  names "repository" {
    types    = ["github_repository"]
    evidence = "the argument on each type's page of the provider's docs"
  }

  names "team_id" {
    types    = ["github_team"]
    evidence = "the argument on each type's page of the provider's docs"
  }

  names "team_slug" {
    types    = ["github_team"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "github_repository" {
  object {
    key      = "name"
    evidence = "docs/resources/repository.md"
  }

  names "template.repository" {
    types    = ["github_repository"]
    evidence = "docs/resources/repository.md"
  }
}

resource "github_team" {
  object {
    key      = "name"
    evidence = "docs/resources/team.md: a plain name is its own slug"
  }
}

resource "github_branch" {
  object {
    key      = "branch"
    within   = ["repository"]
    evidence = "docs/resources/branch.md"
  }

  names "source_branch" {
    types    = ["github_branch"]
    evidence = "docs/resources/branch.md"
  }
}

resource "github_branch_default" "github_branch_protection_v3" {
  names "branch" {
    types    = ["github_branch"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "github_branch_protection" {
  names "repository_id" {
    types    = ["github_repository"]
    evidence = "docs/resources/branch_protection.md"
  }
}

resource "github_repository_collaborators" {
  names "team.team_id" {
    types    = ["github_team"]
    evidence = "docs/resources/repository_collaborators.md"
  }
}

resource "github_repository_environment" {
  object {
    key      = "environment"
    within   = ["repository"]
    evidence = "docs/resources/repository_environment.md"
  }
}

resource "github_actions_environment_*" "github_repository_environment_deployment_policy" {
  names "environment" {
    types    = ["github_repository_environment"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "github_repository_deployment_branch_policy" {
  names "environment_name" {
    types    = ["github_repository_environment"]
    evidence = "depends_on in the example of docs/resources/repository_deployment_branch_policy.md"
  }
}

resource "github_actions_organization_secret" {
  object {
    key      = "secret_name"
    evidence = "docs/resources/actions_organization_secret.md"
  }
}

resource "github_actions_organization_secret_*" {
  names "secret_name" {
    types    = ["github_actions_organization_secret"]
    evidence = "references in the examples of the provider's docs"
  }
}

data "github_actions_public_key" "github_actions_registration_token" "github_release" {
  names "repository" {
    types    = ["github_repository"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}
