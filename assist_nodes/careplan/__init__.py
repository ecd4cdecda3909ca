"""From YAML to a validated, frozen care plan."""
