"""The tables of a stage's journal. A released script is never edited: add another."""

MIGRATIONS = (
    """
    CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
    CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
    CREATE INDEX events_by_type ON events (type, time)
    """,
)
