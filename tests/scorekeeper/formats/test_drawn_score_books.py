"""Made-up score books in each layout, with the extras that people add. Each is read right or asked about."""

import random
from datetime import date, timedelta

from scorekeeper.formats.sheets.book import read_book
from scorekeeper.formats.sheets.files import grid_in_text
from scorekeeper.formats.sheets.reading import Choices

NAMES = ["Ann", "Bo", "Max", "Min", "Na", "2Pac", "May", "Day", "Zoë", "Gran", "J", "Al B", "Will", "Sunny", "小明"]
NOTES = ["", "", "Best game ever", "Total chaos", "2nd try", "Max's birthday", "Easter", "Played to 5000"]


def draw_games(chance):
    names, day, games = chance.sample(NAMES, chance.randint(2, 5)), date(2024, 1, 20), []
    for _ in range(chance.randint(1, 12)):
        day += timedelta(chance.choice([0, 0, 7, 30]))
        seated = chance.sample(names, chance.randint(2, len(names)))
        totals = [chance.randrange(5000, 7000, 50), *(chance.randrange(0, 5000, 50) for _ in seated[1:])]
        games.append((day, dict(zip(seated, totals, strict=True))))
    return names, games


def a_row_to_a_game(chance, names, games):
    extras = {
        "Game": lambda number, day, totals: number,
        "Weekday": lambda number, day, totals: f"{day:%A}",
        "Winner": lambda number, day, totals: max(totals, key=totals.get),
        "Notes": lambda *_: chance.choice(NOTES),
        "Rounds": lambda *_: chance.randint(5, 20),
        "Length": lambda *_: chance.randint(15, 130),
        "Total": lambda number, day, totals: sum(totals.values()),
    }
    headings = ["Date", *names]
    for extra in chance.sample(list(extras), chance.randint(0, 4)):
        headings.insert(chance.randint(0, len(headings)), extra)
    rows = [headings]
    for number, (day, totals) in enumerate(games, start=1):
        cells = {"Date": day, **totals, **{name: make(number, day, totals) for name, make in extras.items()}}
        rows.append([cells.get(heading, "") for heading in headings])
    if len(games) > 1 and chance.random() < 0.5:
        sums = {name: sum(totals.get(name, 0) for _, totals in games) for name in names}
        rows.append([{"Date": chance.choice(["Total", "So far"]), **sums}.get(each, "") for each in headings])
    return rows


def a_row_to_a_player(chance, names, games):
    rows = [
        [day, number, name, total, chance.randint(0, 9)]
        for number, (day, totals) in enumerate(games, start=1)
        for name, total in totals.items()
    ]
    order = chance.sample(range(5), 5)
    return [[row[column] for column in order] for row in (["Date", "Game", "Player", "Score", "Busts"], *rows)]


def players_down_the_side(chance, names, games):
    rows = [["Player", *(day for day, _ in games), "Total"]]
    for name in names:
        rows.append([name, *(totals.get(name, "") for _, totals in games), sum(t.get(name, 0) for _, t in games)])
    return rows


def test_no_book_is_miscounted_and_few_are_asked_about():
    asked, books = 0, 300
    for seed in range(books):
        chance = random.Random(seed)
        names, games = draw_games(chance)
        rows = (a_row_to_a_game, a_row_to_a_player, players_down_the_side)[seed % 3](chance, names, games)
        text = "Our games\n\n" * chance.randint(0, 1) + "\n".join(";".join(map(str, row)) for row in rows)
        reading = read_book({"": grid_in_text(text)}, Choices(), {}, lambda name: False)
        read = [(date.fromtimestamp(g.started_at), {s.name: s.total for s in g.state.seats}) for _, g in reading.games]
        assert reading.problems or read == games, text
        asked += bool(reading.problems)
    assert asked < books * 0.03
