"""The long-lived parts of a running table, which the app's routes share."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import current_app

from scorekeeper.storage.store import Store
from web.access.guests import GuestList
from web.camera.phone import PhoneCamera
from web.camera.table_camera import TableCamera
from web.live_table import LiveTable
from web.screens import Screens
from web.server.addresses import Site


@dataclass(frozen=True)
class Services:
    folder: Path
    store: Store
    screens: Screens
    table: LiveTable
    guests: GuestList
    site: Site
    on_close: ExitStack  # unwound at shutdown, before the store closes
    camera: TableCamera
    phone_camera: PhoneCamera


@contextmanager
def open_services(folder: Path, host: str = "127.0.0.1") -> Iterator[Services]:
    with ExitStack() as on_close:
        store = on_close.enter_context(closing(Store(folder)))
        screens = on_close.enter_context(closing(Screens()))
        table = on_close.enter_context(closing(LiveTable(store, screens)))
        camera = on_close.enter_context(closing(TableCamera(folder, store, screens, table)))
        yield Services(
            folder, store, screens, table, GuestList(folder), Site(host), on_close, camera, PhoneCamera(camera)
        )


def services() -> Services:
    found: Services = current_app.extensions["farklecam"]
    return found
