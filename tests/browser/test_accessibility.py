"""The set-up, join and table pages, with their dialogs, on a small phone and on the table screen."""

import pytest

from tests.support.pages import Devices, check_accessible
from tests.support.server import Server
from tests.support.sightings import sighting
from tests.support.table import Table, set_up

CROWD = ["Bartholomew Featherstonehaugh-Cholmondel", "W" * 40, *"CDEFGHIJKL"]
PAGE_BUDGET_BYTES = 200_000


@pytest.mark.parametrize(("width", "scheme"), [(320, "light"), (1280, "dark")])
def test_every_page_and_dialog_is_accessible(server: Server, devices: Devices, width: int, scheme: str) -> None:
    page = devices.open(server.phone_url, width, color_scheme=scheme)
    check_accessible(page)
    page.goto(f"{server.url}/nowhere")
    check_accessible(page)

    game = server.start_game("spicy", CROWD, high_stakes="on")
    page.goto(f"{server.url}/new")
    set_up(page, CROWD[:2], "Spicy")
    check_accessible(page)
    page.get_by_role("button", name="House rules").click()
    page.wait_for_selector("#examples li")
    check_accessible(page)

    server.play(game, "score 123450 left 3")
    page.goto(server.url)
    table = Table(page)
    table.tap("#mode")
    check_accessible(page)
    table.tap("#mode")
    server.play(game, "roll 1 4 4 4r 2 6")
    table.shows_turn(CROWD[1], 900)
    check_accessible(page)

    for *steps, shown in (
        ("Menu", "#menu"),
        ("Menu", "Players", "#seat-list"),
        ("Menu", "Join with a phone", "#invite .code"),
        ("Menu", "Finish…", "#finishing"),
        ("Rules", "#rules"),
        ("Sheet", "#paper .turn"),
        ("Correct", "C", "#turn-preview li"),
        ("Correct", "Take this turn out", "#consequences li"),
    ):
        for step in steps:
            table.press(step)
        page.wait_for_selector(shown)
        check_accessible(page)
        page.evaluate("document.querySelectorAll('dialog').forEach((dialog) => dialog.close())")

    server.play(game, "bank")
    server.parts.service.see(game, sighting("1 5? 2 3 3 6"))
    page.wait_for_selector("#question img")
    check_accessible(page)
    server.play(game, server.state(game)["open_questions"][0]["answers"][0]["move"], *["farkle"] * 10)
    table.shows_winner(CROWD[0])
    check_accessible(page)


def test_a_first_load_is_light_and_all_from_the_table(server: Server, devices: Devices) -> None:
    game = server.start_game("spicy", CROWD)
    server.play(game, *["roll 1 5 3 3 4 6", "bank"] * 24)
    for path in ("/new", "/"):
        loaded = devices.phone(path).evaluate(
            "['navigation', 'resource'].flatMap((kind) => performance.getEntriesByType(kind))"
            ".map((each) => [each.name, each.transferSize])"
        )
        assert all(name.startswith(server.phone_url) for name, _ in loaded)
        assert 10_000 < sum(size for _, size in loaded) < PAGE_BUDGET_BYTES
