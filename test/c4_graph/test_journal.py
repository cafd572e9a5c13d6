import os
from pathlib import Path

import pytest

from c4_graph.journal import TEMPORARY, Journal
from support.full_disk import full_disk


def test_the_last_entry_is_read_by_a_new_process(tmp_path):
    path = tmp_path / "new folder" / "game.json"
    assert Journal(path).read() is None
    Journal(path).write({"ply": 1})
    Journal(path).write({"ply": 2})
    assert Journal(path).read() == {"ply": 2}


def test_a_damaged_journal_is_a_warning(tmp_path):
    warnings = []
    (tmp_path / "game.json").write_text('{"entr')
    assert Journal(tmp_path / "game.json", warnings.append).read() is None
    assert "game.json" in warnings[0]


def test_a_journal_that_cannot_be_written_warns_once(tmp_path):
    warnings = []
    (tmp_path / "file").touch()
    journal = Journal(tmp_path / "file" / "game.json", warnings.append)
    journal.write({})
    journal.write({})
    assert len(warnings) == 1


def test_the_entry_is_on_the_disk_before_it_replaces_the_old_one_and_the_folder_after(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(Path(f"/proc/self/fd/{descriptor}").resolve()))
    Journal(tmp_path / "arm.json").write({})
    assert synced == [tmp_path / "arm.new", tmp_path]


def test_a_folder_for_one_run_does_not_wait_for_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", pytest.fail)
    (tmp_path / TEMPORARY).touch()
    Journal(tmp_path / "game.json").write({"ply": 1})
    assert Journal(tmp_path / "game.json").read() == {"ply": 1}


def test_nobody_else_can_read_it_at_any_moment(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "chmod", pytest.fail)
    monkeypatch.setattr(os, "fsync", lambda descriptor: modes.append(os.fstat(descriptor).st_mode & 0o777))
    for left_behind in ("notes.json", "notes.new"):
        (tmp_path / left_behind).touch(0o644)
    Journal(tmp_path / "notes.json").write({"camera": "rtsp://me:secret@camera"})
    assert modes[0] == (tmp_path / "notes.json").stat().st_mode & 0o777 == 0o600


def test_a_journal_that_missed_an_entry_says_so_until_it_takes_one(tmp_path):
    def read():
        later = Journal(tmp_path / "game.json", pytest.fail)
        return later.read(), later.outdated

    journal = Journal(tmp_path / "game.json", lambda _: None)
    for ply, kept in ((1, None), (2, {"ply": 1})):
        with full_disk():
            journal.write({"ply": ply})
        assert (journal.failure, read()) == ("File too large", (kept, True))
        journal.write({"ply": ply})
        assert (journal.failure, read()) == ("", ({"ply": ply}, False))
