"""The long-lived parts of a running table, which the app's routes share."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import current_app

from scorekeeper.service import Service
from scorekeeper.storage.store import Store
from web.access.addresses import Site
from web.access.guests import GuestList
from web.live.camera import TableCamera
from web.live.phone_camera import PhoneCamera
from web.live.screens import Screens
from web.live.table import LiveTable


@dataclass(frozen=True)
class Parts:
    folder: Path
    service: Service
    screens: Screens
    table: LiveTable
    guests: GuestList
    site: Site
    camera: TableCamera
    phone_camera: PhoneCamera

    @property
    def store(self) -> Store:
        return self.service.store


@contextmanager
def open_parts(folder: Path, host: str = "127.0.0.1") -> Iterator[Parts]:
    with ExitStack() as on_close:
        service = on_close.enter_context(Service(folder))
        screens = on_close.enter_context(closing(Screens()))
        table = on_close.enter_context(closing(LiveTable(service, screens)))
        camera = on_close.enter_context(closing(TableCamera(folder, service, screens, table)))
        yield Parts(folder, service, screens, table, GuestList(folder), Site(host), camera, PhoneCamera(camera))


def parts() -> Parts:
    found: Parts = current_app.extensions["farklecam"]
    return found
