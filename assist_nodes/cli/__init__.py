"""The `assist` command: one module a subcommand."""
