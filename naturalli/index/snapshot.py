"""One state of an index's folder, which a reader keeps whatever is written afterwards."""

import threading
from pathlib import Path

from naturalli.errors import StoreError
from naturalli.index.arrays import unopened
from naturalli.index.leases import lease
from naturalli.index.manifest import Head, Manifest
from naturalli.index.segment import Segment


class Snapshot:
    """Taking one reads the head and leases the manifest, whatever the index's size.

    The files are mapped when they are first wanted. A map outlives its file's deletion, so the lease ends there.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder.absolute(), threading.Lock()
        self._mapped: tuple[Manifest, list[Segment]] | None = None
        while True:
            self.head = Head.read(folder)
            try:
                self._hold()
                return
            except StoreError:  # a writer may have deleted this state first
                if Head.read(folder) == self.head:
                    raise

    def mapped(self) -> tuple[Manifest, list[Segment]]:
        with self._lock:
            if self._mapped is None:
                self._mapped = self._map()
                self._end_lease()
            return self._mapped

    def _hold(self) -> None:
        if isinstance(self.head.manifest, Manifest):
            self._mapped = self._map()
            return
        try:
            self._end_lease = lease(self._folder / self.head.manifest, self)
        except OSError as error:
            raise unopened(self._folder / self.head.manifest, error) from None

    def _map(self) -> tuple[Manifest, list[Segment]]:
        manifest = self.head.manifest_in(self._folder)
        return manifest, [Segment(self._folder, entry) for entry in manifest.segments]


def open_segments(folder: Path) -> tuple[Manifest, list[Segment]]:
    """Map the files of the current manifest."""
    return Snapshot(folder).mapped()
