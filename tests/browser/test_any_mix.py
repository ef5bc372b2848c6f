"""Known games, entered through the real page in a seeded mix of ways and mishaps, always end on the true score.

Set MIXES to play more of them.
"""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from scorekeeper.commands.play import play
from scorekeeper.formats.records import write_record
from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import new_game
from scorekeeper.rules.dice import parse_dice
from scorekeeper.rules.presets import rules_named
from scorekeeper.rules.scoring import best_keep, legal_keeps
from scorekeeper.view.turns import turns_json
from tests.support.cameras import eventually
from tests.support.table import Table

# Taps go in as fast as a script can make them, and the page is then waited for.
TAP = """async (selectors) => {
    const { line } = await import("/static/play/taps.js");
    document.body.click();  // a moment has passed, so these are no bounce of the last taps
    for (const selector of selectors) document.querySelector(selector).click();
    while (line.request || line.waiting.length) await new Promise((wake) => setTimeout(wake, 5));
}"""
CAUGHT_UP = """async (revision) => {
    const { currentView } = await import("/static/play/view.js");
    while (currentView().revision < revision) await new Promise((wake) => setTimeout(wake, 5));
}"""
WAYS = ("camera", "photo", "whole", "kept")


def known_game(chance, high_stakes):
    game = new_game(
        rules_named("classic", {"target": 2000, "high_stakes": high_stakes}),
        ["Ann", "Bo", "Cy"][: chance.randint(2, 3)],
    )
    while game.status == "playing":
        if game.state.offer and chance.random() < 0.5:
            game = play(game, "stakes")
        game = play(game, f"roll {' '.join(chance.choices('123456', k=game.state.turn.dice_left))}")
        if throw := game.state.open_throw:
            keeps = legal_keeps(game.rules, throw.dice)
            game = play(game, f"keep {' '.join(chance.choice([keeps[0], *keeps]).dice)}")
            game = play(game, "bank") if chance.random() < 0.45 else game
    return game


def keys(dice):
    return [f'[data-die="{die}"]' for die in dice]


@pytest.fixture(autouse=True)
def no_farkle_follows_too_soon(monkeypatch):
    """This family is quicker than any real one."""
    monkeypatch.setattr("scorekeeper.commands.taps.SAME_FARKLE_SECONDS", 0)


class Family:
    """They know what was thrown and kept, answer truthfully, and look at the screen no more than that takes."""

    def __init__(self, server, devices, clock, chance, truth):
        self.server, self.clock, self.chance, self.truth = server, clock, chance, truth
        self.service, self.slips = server.parts.service, []
        names = [seat.name for seat in truth.first_seats]
        self.id = self.service.create_game(truth.rules, names, {"timer_seconds": 60}).id
        self.other = self.service.create_game(truth.rules, names, alongside=True).id
        self.table = Table(devices.screen())
        self.page = self.table.page

    @property
    def game(self):
        return self.server.parts.store.game(self.id)

    def befalls(self, mishap, chance=0.2):
        if happens := self.chance.random() < chance:
            print(mishap)  # shown if the test fails
        return happens

    def tap(self, *selectors):
        self.page.evaluate(CAUGHT_UP, self.game.revision)
        self.page.evaluate(TAP, list(selectors))

    def play_turn(self, number, turn):
        if self.befalls("a second game") and self.server.state(self.other)["current"]:
            self.server.play(self.other, "score 50")
        if self.game.state.offer:
            self.tap(f"#stakes-offer button:nth-child({1 if turn.stakes else 2})")
        if self.befalls("a total"):
            self.enter_total(number, turn)
        else:
            for place, throw in enumerate(turn.throws):
                self.enter_throw(turn, throw, is_last=place == len(turn.throws) - 1)
        assert self.game.state.turns_finished == number, write_record(self.game)

    def enter_total(self, number, turn):
        self.tap("#mode")
        if turn.outcome == "farkle":
            self.tap("#farkle")
            if self.table.pad_question.is_visible():
                self.table.answer_pad("The first" if len(turn.throws) == 1 else "A later one")
        else:
            slip = self.truth.rules.high_stakes == "off" and turn.points > 50 and turn.total < 2000
            if slip and self.befalls("a wrong total", 0.7):
                self.slips.append((number, turn.points))
            self.page.fill("#points", str(turn.points - 50 * ((number, turn.points) in self.slips)))
            if self.truth.rules.high_stakes != "off":
                self.page.select_option("#left", str(turn.dice_left))
            self.bank()
        self.tap("#mode")

    def enter_throw(self, turn, throw, is_last):
        way = self.chance.choice(WAYS)
        print(way, *throw.dice)
        if way == "kept":
            self.enter_kept(turn, throw, is_last)
            return
        dice, place = list(throw.dice), self.chance.randrange(throw.count)
        others = dice[:place] + dice[place + 1 :]
        wrong = str(dice[place].value % 6 + 1)
        slip = throw.kept and legal_keeps(self.truth.rules, parse_dice(" ".join([*others, wrong])))
        if slip := slip and self.befalls("a wrong die"):
            dice[place] = wrong
        if way == "whole":
            self.tap(*keys(dice))
            if self.table.pad_question.is_visible():
                self.table.answer_pad("The next one")
        else:
            if not slip and self.befalls("a doubt", 0.3):
                dice[place] += "?"
            self.server.see(self.id, " ".join(dice), photo=way == "photo")
            if is_last and throw.kept and not slip and self.is_as_shown(throw) and self.game.questions:
                print("a late answer")
                self.tap("#bank")
                self.answer(throw)
                return
            self.answer(throw, dice)
        if slip:
            self.tap()
            self.table.tap_thrown(place)
            with self.page.expect_response("**/corrections"):
                self.table.tap_face(throw.dice[place])
        if throw.kept:
            self.choose(throw)
            if is_last:
                self.bank()

    def is_as_shown(self, throw):
        return best_keep(self.truth.rules, throw.dice).dice == throw.kept

    def answer(self, throw, dice=None):
        wanted = sorted(die.rstrip("?") for die in dice or throw.dice)
        while question := next(iter(self.game.questions), None):
            self.tap()
            truthful = (
                place
                for place, _ in enumerate(question.answers)
                if (state := play(self.game, f"answer {question.id} {place + 1}").state).latest_throw
                and sorted(state.latest_throw.dice) == wanted
                and next(state.turns_newest_first()).stakes == self.turn.stakes
                and len(next(state.turns_newest_first()).throws)
                == [each is throw for each in self.turn.throws].index(True) + 1
            )
            self.tap(f"#question button:nth-child({next(truthful) + 1})")

    def choose(self, throw):
        """Goes through the keeps with the arrow key."""
        self.tap()
        while with_best_keep(self.game.state).turn.throws[-1].kept != throw.kept:
            self.page.keyboard.press("ArrowRight")
            self.tap()

    def enter_kept(self, turn, throw, is_last):
        if not throw.kept:
            self.tap(*["#farkle"] * (1 + self.befalls("a double tap", 0.5)))
            if self.table.pad_question.is_visible():
                self.table.answer_pad("The first")
            return
        self.tap(*keys(throw.kept))
        if (
            is_last
            and not self.game.state.open_throw
            and len(throw.kept) < throw.count
            and self.befalls("time up", 0.5)
        ):
            eventually(lambda: any(each.move.endswith(" ".join(throw.kept)) for each in self.entries()))
            finished = self.game.state.turns_finished
            while self.game.state.turns_finished == finished:
                self.clock.run(1)
            return
        if len(throw.kept) < throw.count:
            self.bank() if is_last else self.tap("#next-throw")
        if self.table.pad_question.is_visible():
            self.table.answer_pad("The next one")
            self.tap()
        if is_last and len(throw.kept) == throw.count:
            self.choose(throw)
            self.bank()
        elif len(throw.kept) == throw.count:
            self.choose(throw)

    def entries(self):
        return [
            each for each in self.server.parts.table.phones_at(self.id).entries if each.moment == self.game.state.moment
        ]

    def bank(self):
        if self.befalls("a lost reply", 0.1):

            def lose(route):
                route.fetch()
                route.abort()

            self.page.route("**/moves", lose, times=1)
        self.tap(*["#bank"] * (1 + self.befalls("a double tap")))

    def correct_slips(self):
        while self.slips:
            number, points = self.slips.pop()
            self.tap()
            turn = turns_json(self.game)[number - 1]
            self.table.open_turn(turn["player"], turn["round"])
            self.page.fill("#turn-field", str(points))
            self.table.save()
            self.tap()

    def play(self):
        for number, turn in enumerate(self.truth.state.turns, start=1):
            self.turn = turn
            if self.turn.total >= 2000 or self.chance.random() < 0.3:
                self.correct_slips()
            self.play_turn(number, self.turn)


@pytest.mark.parametrize("seed", range(int(os.environ.get("MIXES", 4))))
def test_any_mix_of_entry_ends_on_the_true_score(server, devices, clock, seed):
    chance = Random(seed)
    truth = known_game(chance, ("off", "on")[seed % 2])
    family = Family(server, devices, clock, chance, truth)
    family.play()
    family.table.shows_totals(**{seat.name: seat.total for seat in truth.state.seats})
    family.table.shows_winner(truth.state.player.name)
    assert not family.game.conflicts
    expect(family.table.pad_question).to_be_hidden()
