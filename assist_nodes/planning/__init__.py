"""The next steps of the tasks under way, and hints for those that the plan turns on."""
