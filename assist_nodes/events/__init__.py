"""Everything that passes between stages. Each event has a message of its name in `msg/`."""
