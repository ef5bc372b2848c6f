"""Every page and dialog in a padded pseudo-language, on a small phone and on a laptop."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.cameras import plug_in_webcams
from tests.support.pseudo_language import CODE, add_pseudo_language, pseudo
from tests.support.routes import routes_of
from web.access.guard import DATA_PREFIXES

SIZES = ({"width": 360, "height": 740}, {"width": 1366, "height": 768})
# No Latin letters, so that any on a page are English left over.
LONG_NAME = "Бабушка Вильгельмина"
PLAYERS = ["Юля", LONG_NAME, "שרה", "Лев", "Ζωή", "Миша", "Даша"]

_CHECKS = (Path(__file__).parents[1] / "support" / "text-faults.js").read_text(encoding="utf-8")
TEXT_FAULTS = f"(names) => {{ {_CHECKS.replace('export ', '')}\n return textFaults(...names); }}"


class Walk:
    """Gathers each fault, with the first place where it was seen."""

    def __init__(self, page):
        self.page, self.faults = page, {}

    def look(self, where):
        self.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        for size in SIZES:
            self.page.set_viewport_size(size)
            for fault in self.page.evaluate(TEXT_FAULTS, [PLAYERS, LONG_NAME]):
                self.faults.setdefault(fault, f"{where} at {size['width']} px")

    def sees(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()
        self.look(selector)

    def taps(self, *selectors, sees):
        for selector in selectors:
            self.page.locator(selector).first.click()
        self.sees(sees)

    def close_dialogs(self):
        self.page.evaluate("document.querySelectorAll('dialog').forEach((dialog) => dialog.close())")

    def visit(self, url):
        self.page.goto(url)
        self.look(url)
        for dialog in self.page.locator("dialog").all():
            dialog.evaluate("(dialog) => dialog.showModal()")
            self.look(f"{url} #{dialog.get_attribute('id')}")
            self.close_dialogs()

    def check(self):
        assert not self.faults, "\n".join(f"{where}: {fault}" for fault, where in self.faults.items())


@pytest.fixture
def walk(devices, monkeypatch, tmp_path):
    plug_in_webcams(monkeypatch)
    add_pseudo_language(monkeypatch, tmp_path)
    return Walk(devices.screen("/nowhere", locale=CODE))


def finished_game(server):
    game = server.start_game("spicy", PLAYERS, high_stakes="on", target=2000, opening=300, full_house=250)
    server.play(game, "roll 1 4 4 4r 2 6", "keep 1", "roll 2 2 3 4 6", "score 600 left 3", "stakes", "farkle")
    server.play(game, "roll 1 1 1 5 5 5", "bank", *["farkle"] * (len(PLAYERS) - 1))
    return game


def test_the_walk_finds_each_kind_of_fault(walk):
    walk.page.evaluate(
        """(word) => {
          function add(text, style) {
            const line = document.body.appendChild(document.createElement("p"));
            line.append(text);
            Object.assign(line.style, style);
          }
          add("Left over", {});
          add(`${word} 1`, { width: "20px", overflow: "hidden", whiteSpace: "nowrap", textOverflow: "ellipsis" });
          add(word, { width: "20px", overflowWrap: "anywhere" });
          add("2", { width: "400px" });
        }""",
        pseudo("Farkle"),
    )
    walk.look("a spoilt page")
    kinds = {fault.partition(":")[0] for fault in walk.faults}
    assert kinds == {"English", "Clipped", "Broken word", "Scrolls sideways"}


def test_every_page_and_its_dialogs(app, server, walk):
    game = finished_game(server)
    values = {"<game_id>": game, "<person_id>": server.parts.store.game(game).state.seats[1].person}
    walk.look("/nowhere")
    for route in routes_of(app):
        path = "/".join(values.get(part, part) for part in route.pattern.split("/"))
        if route.method == "GET" and route.endpoint != "static" and not path.startswith(DATA_PREFIXES):
            reply = walk.page.request.get(server.url + path, max_redirects=0)
            if "location" not in reply.headers and reply.headers["content-type"].startswith("text/html"):
                walk.visit(server.url + path)
    walk.visit(f"{server.phone_url}/join?code=wrong")
    walk.check()


def test_setting_up(server, walk):
    server.play(server.start_game("spicy", PLAYERS), "score 500")
    walk.page.goto(f"{server.url}/new")
    for name in [*PLAYERS[:4], PLAYERS[0]]:
        walk.page.fill("#name", name)
        walk.page.click("#add")
    walk.sees("#name-error:not(:empty)")
    walk.page.select_option("#team-count", index=1)
    walk.taps("[data-strength=steady]", sees="#partners li")
    walk.taps("#edit-rules", sees="#examples li")
    walk.page.fill("[name=target]", "7")
    walk.taps("#options .primary", sees="#rules-error:not(:empty)")
    walk.check()


def test_scoring_by_hand(server, walk):
    game = server.start_game("spicy", PLAYERS, high_stakes="on", opening=300, target=5000)
    walk.page.goto(f"{server.url}/play/{game}")
    walk.sees("body[data-link=up]")
    walk.taps("#bank", sees="#note:not(:empty)")
    server.play(game, "roll 1 4 4 4r 2 6")
    walk.sees("#sum")
    walk.taps(".thrown .die", sees="#throw.fixing")
    server.play(game, "score 600 left 2")
    walk.sees("#stakes-offer")
    walk.taps("#mode", "[data-points='350']", sees="#bank:not(.idle)")
    hot_dice = [f"[data-die='{face}']" for face in "111555"]
    walk.taps("#mode", "#stakes-offer button >> nth=1", *hot_dice, sees="#bank:not(.idle)")
    walk.taps("#bank", sees="#last-turn")
    server.play(game, "roll 1 1 5 2 3 4")
    walk.sees("#sum")
    walk.taps("[data-die='1']", "#bank", sees="#pad-question")
    server.play(game, "score 5000")
    walk.sees("#ending:not(:empty)")
    server.play(game, "pause")
    walk.sees("#waiting")
    walk.check()


def test_the_menu_and_corrections(server, walk):
    game = server.start_game("spicy", PLAYERS, high_stakes="on")
    server.play(game, "roll 1 5 2 3 3r 6", "keep 1 5", "roll 1 2 3 4", "bank", "stakes", "farkle")
    server.play(game, f"adjust {PLAYERS[0]}, 100", "skip", "score 300", "roll 1 5 2 3 3r 6")
    walk.page.goto(f"{server.url}/play/{game}")
    walk.taps("#open-sheet", sees="#paper .turn")
    walk.taps("#paper .turn", ".throw-row .die-button", sees="#turn-throws")
    walk.taps("#turn-players button >> nth=4", sees="#turn-preview li")
    walk.taps("#turn-take-out", sees="#consequences li")
    walk.close_dialogs()
    walk.taps("[data-opens=menu]", "[data-opens=finishing]", sees="#end-now")
    walk.taps("#end-now", sees="#confirm")
    walk.close_dialogs()
    walk.taps("[data-opens=menu]", "#coach-wanted", sees="#who-plays li")
    walk.close_dialogs()
    server.parts.service.update_settings(game, {"timer_seconds": 300})
    walk.sees("#timer")
    walk.sees("#coach b")
    walk.taps("#coach-why", sees="#coach-table tbody tr")
    walk.close_dialogs()
    server.play(game, "bank", f"plays {PLAYERS[5]}, virtual")
    walk.sees("#virtual-throw")
    server.play(game, f"away {PLAYERS[0]}")
    walk.sees("#unattended")
    walk.check()


def test_playing_under_the_camera(server, walk):
    game = server.start_game("spicy", PLAYERS, target=2000)
    walk.page.goto(f"{server.url}/play/{game}")
    walk.sees("body[data-link=up]")
    for state in ("lost", "paused", "hand"):
        server.parts.screens.publish("camera", {"state": state, "dice": [], "area": None, "advice": []})
        walk.sees(f"#camera[data-state={state}]")
    server.see(game, "1 5? 2 3 3 6")
    walk.sees("#question button")
    server.play(game, server.state(game)["open_questions"][0]["answers"][0]["move"], "score 2000")
    server.play(game, *["farkle"] * (len(PLAYERS) - 2))
    server.see(game, "1 1 2 3 4 6")
    walk.sees("#sum")
    server.play(game, "bank")
    walk.sees("#moments")
    walk.check()


def test_filling_the_score_book(server, walk):
    one, other = PLAYERS[:2]
    walk.page.goto(f"{server.url}/history/add")
    for row, name in zip(walk.page.locator("#scores li").all(), (one, other), strict=False):
        row.locator("[name=name]").fill(name)
        row.locator("[name=points]").fill("5000")
    walk.taps("#save", sees="#question button")
    walk.taps("#question button", sees=".notice")
    walk.visit(walk.page.url.partition("?")[0] + "/edit")
    walk.taps("[value=turns]", sees="#turns-help")
    walk.visit(f"{server.url}/history?deleted=1")

    walk.page.goto(f"{server.url}/history/files")
    sheet = f",{one},{other}\n01/02/2025,5200,3100\n03/02/2025,5000,5000\n04/02/2025,5100,?\n,15300,8100\n"
    walk.page.set_input_files("#files", {"name": "Игры", "mimeType": "text/csv", "buffer": sheet.encode()})
    walk.sees("#imported table")
    walk.check()


def test_each_device_at_a_table_has_its_own_language_and_can_change_it(server, devices):
    game = server.start_game("boxed", ["Ann", "Bo"])
    screen, phone = devices.screen(locale="de-AT"), devices.phone(locale="es-MX")
    server.play(game, "score 12000")
    expect(screen.locator("#last-turn")).to_have_text("Ann hat 12.000 gesichert")
    expect(phone.locator("#last-turn")).to_have_text("Ann anotó 12.000")
    expect(phone.locator("#throw")).to_contain_text("6 dados por tirar")

    phone.click("[data-opens=menu]")
    phone.get_by_label("Idioma").select_option("fr")
    expect(phone.locator("#last-turn")).to_have_text("Ann a encaissé 12 000")
    expect(screen.locator("#whose-turn")).to_have_text("Bo ist dran")
