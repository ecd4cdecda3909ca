"""What `assist train`, `recognize` and `evaluate` share: from the rows of logs to changes."""
