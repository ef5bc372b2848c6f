"""The table page, worked in a player's verbs."""

from typing import NamedTuple

from playwright.sync_api import Locator, Page, expect

from tests.support.pages import Devices
from tests.support.server import Server

BOUNCE_MS = 300  # a second tap sooner than this is taken for a finger that bounced


class Table:
    """One device showing a game. It counts the taps made on the entry pad."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.taps = 0
        self.wait_until_live()

    @property
    def note(self) -> Locator:
        return self.page.locator("#note")

    @property
    def asks(self) -> Locator:
        return self.page.locator("#asks")

    @property
    def question(self) -> Locator:
        return self.page.locator("#question")

    @property
    def dialog(self) -> Locator:
        """The one on top."""
        return self.page.locator("dialog[open]").last

    @property
    def pad_question(self) -> Locator:
        return self.page.locator("#pad-question")

    def wait_until_live(self) -> None:
        self.page.wait_for_selector("body[data-link=up]")

    def tap(self, selector: str) -> None:
        self.taps += 1
        self.page.click(selector)

    def press(self, name: str) -> None:
        place = self.page.locator("body, dialog[open]").last  # found afresh at each try, as a dialog may be closing
        place.get_by_role("button", name=name, exact=True).click()

    def menu(self, *items: str) -> None:
        for item in ("Menu", *items):
            self.press(item)

    def choose(self, start: str) -> None:
        """Presses a button that explains itself in a second line."""
        self.page.wait_for_timeout(BOUNCE_MS)
        self.page.locator("button.explained").filter(has_text=start).click()

    def more(self) -> None:
        """Opens the menu, and the part of it that few tables use."""
        self.press("Menu")
        if self.page.get_attribute("#who-plays", "open") is None:
            self.page.click("#who-plays summary")

    def enter(self, dice: str) -> None:
        self._show_pad("dice")
        for die in dice.split():
            self.tap(f'[data-die="{die}"]')

    def bank(self) -> None:
        self.tap("#bank")

    def farkle(self) -> None:
        self._unfold()
        self.tap("#farkle")

    def undo(self) -> None:
        self.tap("#undo")
        self.page.wait_for_timeout(BOUNCE_MS)

    def redo(self) -> None:
        self.tap("#redo")
        self.page.wait_for_timeout(BOUNCE_MS)

    def total(self, points: int) -> None:
        self._show_pad("points")
        for key in filter(None, (points - points % 1000, points % 1000)):
            self.tap(f'[data-points="{key}"]')
        self.bank()

    def tap_thrown(self, position: int) -> None:
        self.page.locator(".thrown .die").nth(position).click()

    def tap_face(self, face: str) -> None:
        self.page.get_by_role("group", name="The right face").get_by_role("button", name=face, exact=True).click()

    def answer_pad(self, label: str) -> None:
        self.page.locator("#pad-question").get_by_role("button", name=label).click()

    def open_turn(self, name: str, round_number: int) -> None:
        """Taps its cell on the sheet."""
        if not self.page.locator("#sheet[open]").count():
            self.press("Sheet")
        self.page.get_by_role("button", name=f"{name}, round {round_number}:").first.click()

    def pick_die(self, throw: int, position: int) -> None:
        """In the turn editor."""
        self.page.get_by_role("group", name=f"Throw {throw}").get_by_role("button").nth(position).click()

    def save(self, *changes: str) -> None:
        """Reads the editor's preview, saves, and goes back to the game."""
        expect(self.page.locator("#turn-preview")).to_have_attribute("aria-busy", "false")
        for change in changes:
            expect(self.page.locator("#turn-preview")).to_contain_text(change)
        self.press("Save")
        expect(self.page.locator("#correct")).to_be_hidden()
        if self.page.locator("#sheet[open]").count():
            self.press("Close")

    def confirm(self, *changes: str) -> None:
        consequences = self.page.locator("#confirm[open]")
        for change in changes:
            expect(consequences).to_contain_text(change)
        consequences.get_by_role("button", name="Confirm").click()

    def shows_turn(self, name: str, points: int | None = None) -> None:
        expect(self.page.locator("#whose-turn")).to_have_text(f"{name}\N{RIGHT SINGLE QUOTATION MARK}s turn")
        if points is not None:
            expect(self.page.locator("#turn-points b")).to_have_text(f"{points:,}")

    def shows_totals(self, **totals: int) -> None:
        expect(self.page.locator("#scores .name")).to_have_text(list(totals))
        expect(self.page.locator("#scores .total")).to_have_text([f"{total:,}" for total in totals.values()])

    def shows_winner(self, name: str) -> None:
        expect(self.page.locator("#whose-turn")).to_have_text(f"{name} wins!")

    def shows_entered(self, count: int) -> None:
        expect(self.page.locator("#tray .die")).to_have_count(count)

    def _unfold(self) -> None:
        if self.page.get_attribute("body", "data-pad") == "camera":
            self.tap("#unfold")

    def _show_pad(self, mode: str) -> None:
        self._unfold()
        if self.page.get_attribute("#pad", "data-mode") != mode:
            self.tap("#mode")


class Party(NamedTuple):
    """A table screen and two phones, all showing one game."""

    game: str
    screen: Table
    phone: Table
    other_phone: Table

    @property
    def everyone(self) -> tuple[Table, Table, Table]:
        return self.screen, self.phone, self.other_phone


def gather(
    server: Server, devices: Devices, rules: str = "classic", players: str = "Ann Bo", **options: object
) -> Party:
    game = server.start_game(rules, players.split(), **options)
    return Party(game, Table(devices.screen()), Table(devices.phone(width=320)), Table(devices.phone()))


def set_up(page: Page, players: list[str], game: str = "Classic") -> None:
    """Fill in the set-up page, short of starting."""
    for name in players:
        page.get_by_label("Player’s name").fill(name)
        page.keyboard.press("Enter")
    choice = page.locator("#rule-sets label").filter(has_text=game).first
    if not choice.is_visible():
        page.get_by_text("More games").click()
    choice.click()


def start(page: Page) -> Table:
    page.get_by_role("button", name="Start the game").click()
    return Table(page)
