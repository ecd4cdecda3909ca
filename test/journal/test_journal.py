import sqlite3
from contextlib import closing

import pytest

from assist_nodes.errors import InputError
from assist_nodes.events.base import DAY
from assist_nodes.events.home import SensorChange
from assist_nodes.journal.database import Database
from assist_nodes.journal.folder import Use, claim
from assist_nodes.journal.reader import batches_after, events_of
from assist_nodes.journal.writer import Checkpoint, Journal

FIRST = "CREATE TABLE notes (text)"
SECOND = "ALTER TABLE notes ADD COLUMN size; UPDATE notes SET size = length(text)"


def with_a_note(path):
    with closing(Database(path, [FIRST])) as database, database.sql as sql:
        sql.execute("INSERT INTO notes VALUES ('kept')")
    return path


def test_an_older_file_is_migrated_with_its_rows(tmp_path):
    with closing(Database(with_a_note(tmp_path / "a.db"), [FIRST, SECOND])) as database:
        assert database.sql.execute("SELECT * FROM notes").fetchall() == [("kept", 4)]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    path = with_a_note(tmp_path / "a.db")
    with pytest.raises(InputError):
        Database(path, [FIRST, "DELETE FROM notes; nonsense"])
    with closing(Database(path, [FIRST])) as database:
        assert database.sql.execute("SELECT * FROM notes").fetchall() == [("kept",)]


def test_a_newer_file_is_refused_untouched(tmp_path):
    Database(with_a_note(tmp_path / "a.db"), [FIRST, SECOND]).close()
    with pytest.raises(InputError, match="newer release"):
        Database(tmp_path / "a.db", [FIRST])
    with closing(sqlite3.connect(tmp_path / "a.db")) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_file_that_is_no_journal_is_named(tmp_path):
    (tmp_path / "care.db").write_text("not a database" * 100)
    with pytest.raises(InputError, match=r"care\.db"):
        Journal(tmp_path, "care")


def test_a_file_has_one_writer(tmp_path):
    with closing(Journal(tmp_path, "care")), pytest.raises(InputError, match="another assistant"):
        Journal(tmp_path, "care")


@pytest.mark.parametrize("uses", [(Use.LIVE, Use.REHEARSAL), (Use.REHEARSAL, Use.LIVE)])
def test_a_rehearsal_and_a_real_home_never_share_a_folder(tmp_path, uses):
    claim(claim(tmp_path, uses[0]), uses[0])
    with pytest.raises(InputError, match="another folder"):
        claim(tmp_path, uses[1])


def write(journal, seq, time):
    journal.add(seq, seq - 1, time, [SensorChange(time, "door", active=True)])
    journal.commit(Checkpoint(seq, seq, time, {}, "{}"), durable=False)


def test_what_could_not_be_written_is_written_later(tmp_path):
    with closing(Journal(tmp_path, "sensing")) as journal:
        journal._database.sql.execute("PRAGMA query_only = ON")
        write(journal, 1, 10.0)
        assert journal.fault and not list(batches_after(tmp_path, "sensing", 0))
        journal._database.sql.execute("PRAGMA query_only = OFF")
        write(journal, 2, 20.0)
        assert not journal.fault
    assert [batch[0] for batch in batches_after(tmp_path, "sensing", 0)] == [1, 2]


def test_trimming_forgets_the_old_but_a_wrong_clock_cannot_wipe_the_history(tmp_path):
    with closing(Journal(tmp_path, "sensing")) as journal:
        for day in range(1, 11):
            write(journal, day, day * DAY)
        for _ in range(20):
            journal.trim(3.5 * DAY, kinds=[SensorChange])
        assert len(list(events_of(tmp_path, "sensing", SensorChange))) == 7
        journal.trim(9000 * DAY, kinds=[SensorChange])
        assert len(list(events_of(tmp_path, "sensing", SensorChange))) == 6
