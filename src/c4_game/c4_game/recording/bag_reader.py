"""Reads any rosbag2 bag by the definitions inside it: ours or not, MCAP or SQLite, closed or cut off."""

import json
import re
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from rosbags.interfaces import Connection
from rosbags.rosbag2 import Reader
from rosbags.rosbag2.reader import DirectoryReader
from rosbags.rosbag2.storage_mcap import McapReader

from c4_game.recording import cdr, mcap
from c4_game.recording.bag_writer import METADATA
from c4_game.recording.topics import EPISODES, FORMAT, FORMAT_KEY, NOTES
from c4_graph.errors import UsageError

STORAGE = (".mcap", ".db3")
ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".zstd", ".7z", ".rar")


class BagError(UsageError):
    """A bag that cannot be read or replayed."""


def find_bags(path: Path) -> list[Path]:
    """The bag at this path, or else the bags in this folder and those below it."""
    return _bags_in(path, set()) or [path]


def _bags_in(folder: Path, seen: set[Path]) -> list[Path]:
    """An archive that nobody has unpacked is listed too, so that no student's entry is passed over in silence."""
    if not folder.is_dir() or folder.resolve() in seen:  # links can make a loop
        return []
    if (folder / METADATA).exists():
        return [folder]
    seen.add(folder.resolve())
    inside, files = _visible(folder), storage_files(folder)
    nested = [bag for each in inside if each.name != EPISODES for bag in _bags_in(each, seen)]
    packed = [each for each in inside if _is_archive(each) and not (folder / each.name.partition(".")[0]).is_dir()]
    # rosbag2 numbers the parts of one long bag from 0.
    parts = all(file.stem == f"{files[0].stem.removesuffix('_0')}_{number}" for number, file in enumerate(files))
    one_bag = files and (parts or len(files) == 1) and not (nested or packed)
    return [folder] if one_bag else nested + files + packed


def storage_files(folder: Path) -> list[Path]:
    """In the order that they were written: `_2` before `_10`."""
    files = [file for file in _visible(folder) if file.suffix in STORAGE and file.is_file()]
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda number: number[0].zfill(20), file.name))


def _visible(folder: Path) -> list[Path]:
    """A Mac puts a hidden `._NAME` beside each file that it copies."""
    return [each for each in sorted(folder.iterdir()) if not each.name.startswith(".")]


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() in ARCHIVES and path.is_file()


def _log_of(file: Path) -> Path:
    """A killed recorder may leave its last messages in SQLite's write-ahead log."""
    return file.with_name(f"{file.name}-wal")


def _has_log(file: Path) -> bool:
    return _log_of(file).is_file() and _log_of(file).stat().st_size > 0


@contextmanager
def _damage(what: str) -> Iterator[None]:
    """Damage reaches us as whatever the decompressor, SQLite or the parser happens to raise."""
    try:
        yield
    except BagError:
        raise
    except Exception as error:
        raise BagError(f"{what} cannot be read: {str(error)[:200] or type(error).__name__}") from None


class _Salvaged(McapReader):
    """A file with no index, read in the order that it was written, whatever its times."""

    def messages(self, connections: Collection[Connection], start: int | None = None, stop: int | None = None) -> Any:
        return self.messages_scan(connections, start, stop)


class Bag:
    """A context manager. It changes nothing in the bag."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cut_off = False
        self._stack = ExitStack()
        self._readers: list[Reader | McapReader] = []

    def __enter__(self) -> Self:
        with ExitStack() as self._stack, _damage("it"):
            self._open()
            connections = [each for reader in self._readers for each in reader.connections if each.msgcount]
            self._connections = {each.topic: each for each in connections}
            self.topics = {topic: each.msgtype for topic, each in self._connections.items()}
            metadata = [getattr(reader, "storage", reader).metadata for reader in self._readers]  # type: ignore[union-attr]
            self.start: int = min(each.start_time for each in metadata)
            notes = [self.notes(topic) for topic in self.topics if topic.endswith(f"/{NOTES}")]
            stamped = (*notes, *(each.custom or {} for each in metadata))
            self.format = max(int(each.get(FORMAT_KEY, 0)) for each in stamped)  # 0 if another program recorded it
            if self.format > FORMAT:
                raise BagError(f"it is in format {self.format}, and this c4 reads up to {FORMAT}: upgrade c4")
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def notes(self, topic: str) -> dict[str, Any]:
        """What the recorder noted about the rig."""
        with _damage(topic):
            return {key: value for *_, note in self.messages([topic]) for key, value in json.loads(note.data).items()}

    def serialized(self, topics: Collection[str]) -> Iterator[tuple[str, int, bytes]]:
        """The topic, time and bytes of each message on these topics."""
        unseen = [topic for topic in topics if topic in self.topics]
        with _damage("it"):
            for reader in self._readers:
                if wanted := [each for each in reader.connections if each.topic in topics]:
                    for connection, time, data in reader.messages(wanted):
                        unseen.clear()
                        yield connection.topic, time, data
        if unseen:
            raise BagError(f"it lists messages on {', '.join(unseen)}, but its files hold none")

    def messages(self, topics: Collection[str]) -> Iterator[tuple[str, int, Any]]:
        """The same, decoded. A message has the fields that it had when it was recorded."""
        for topic, time, data in self.serialized(topics):
            kind, stored = self._connections[topic].msgtype, self._connections[topic].msgdef
            with _damage(f"a message on {topic}"):
                message = cdr.deserialize(data, kind, stored.data)
            yield topic, time, message

    def _open(self) -> None:
        if not self.path.exists():
            raise BagError("there is no such file or folder")
        if _is_archive(self.path):
            raise BagError("it is an archive: unpack it first")
        files = storage_files(self.path) if self.path.is_dir() else [self.path]
        for file in files:
            if file.suffix == ".mcap" and mcap.is_damaged(file):
                raise BagError(f"it is damaged: {file.name} does not match its checksum")
        if (self.path / METADATA).is_file() and not any(map(_has_log, files)):
            try:
                self._readers.append(self._open_folder())
            except Exception:
                if not files:
                    raise
            else:
                return
        if not files or files[0].suffix not in STORAGE:
            raise BagError("it is not a bag: name a rosbag2 folder, or an .mcap or .db3 file")
        self._readers += map(self._open_file, files)

    def _open_folder(self) -> Reader:
        """rosbags passes over a topic whose QoS, type or hash in the metadata is not the file's, so add the files'."""
        reader = self._stack.enter_context(Reader(self.path))
        assert isinstance(reader.storage, DirectoryReader)
        reader.connections.extend(each for file in reader.storage.storages for each in file.connections)
        return reader

    def _open_file(self, file: Path) -> Reader | McapReader:
        if file.suffix == ".db3":
            return self._stack.enter_context(Reader(self._database(file)))
        with suppress(Exception):
            return self._stack.enter_context(Reader(file))
        with file.open("rb") as start:
            if start.read(len(mcap.MAGIC)) != mcap.MAGIC:
                raise BagError(f"it cannot be read: {file.name} is empty, or is not an MCAP file")
        mended = Path(self._stack.enter_context(TemporaryDirectory()), file.name)
        mcap.salvage(file, mended)
        reader = _Salvaged(mended)
        reader.open()
        self._stack.callback(reader.close)
        self.cut_off = True
        return reader

    def _database(self, file: Path) -> Path:
        """rosbags reads no write-ahead log, and takes `#`, `?` and `%` in a path for parts of an address."""
        logged = _has_log(file)
        if not (logged or set("#?%") & set(str(file))):
            return file
        plain = Path(self._stack.enter_context(TemporaryDirectory()), "bag.db3")
        if logged:
            shutil.copyfile(_log_of(file), _log_of(plain))
            with closing(sqlite3.connect(shutil.copyfile(file, plain))) as database:
                database.execute("PRAGMA wal_checkpoint")
            self.cut_off = True
        else:
            plain.symlink_to(file.resolve())
        return plain
