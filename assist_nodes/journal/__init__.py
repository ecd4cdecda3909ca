"""What each stage has said and remembers, in SQLite. Each file has one writer."""
