from datetime import date

import pytest

from scorekeeper.errors import BadInput, NotFound
from scorekeeper.game.game import Player
from scorekeeper.history import people
from scorekeeper.history.figures import Streaks, figures_of, head_to_head, streaks_of
from scorekeeper.history.listing import GameFilter, find_games, rule_sets
from scorekeeper.history.standings import Scope, standings
from scorekeeper.rules.presets import rules_named
from scorekeeper.storage.summaries import rules_key
from scorekeeper.view.recap import recap_of

CLASSIC = rules_key(rules_named("classic"))
ANN_WINS = "rules classic; players Ann, Bo; score 5000"
BO_WINS = "rules classic; players Ann, Bo; farkle; score 5000"
STAKES = (
    "rules spicy; players Ann, Bo; set high_stakes on; "
    "roll 1 2r 3 4 5 6; keep 1 2r 3 4 5 6; roll 1r 2 3 3 4 6; bank; "  # Ann 3,200
    "stakes; roll 2 2 3 4 6; "  # Bo farkles, and Ann's bank goes too
    "kept 4 4 4r; bank; "  # Ann 800
    "stakes; kept 5; bank; "  # Bo 850
    "score 300; farkle; farkle"
)


def person(service, name):
    return next(each.id for each in people.everyone(service.store) if each.name == name)


def found(service, page=1, **wanted):
    return [game["id"] for game in find_games(service.store, GameFilter(**wanted), page).games]


def wins(service, rules=CLASSIC):
    return {row.name: (row.wins, row.games) for row in standings(service.store, Scope(rules))}


def test_a_players_figures(service, add):
    add(STAKES)
    (rules,) = rule_sets(service.store)
    ann, bo = (figures_of(service.store, person(service, name), rules.key) for name in ("Ann", "Bo"))
    assert (ann.turns, ann.average_turn, ann.farkle_rate, ann.best_turn) == (4, 275, 0.25, 800)
    assert (ann.hot_dice, ann.reds, ann.taken_back, ann.turns_as_totals) == (1, 3, 1, 1)
    assert (bo.stakes_won, bo.stakes_lost, bo.points, bo.farkles) == (1, 1, 850, 2)
    assert (ann.games, ann.decided, ann.win_rate) == (1, 0, None)


def test_the_race_shows_a_bank_being_taken_back(service, add):
    story = recap_of(service.store.game(add(STAKES)))
    assert [turn["totals"] for turn in story.turns][:4] == [(3200, 0), (0, 0), (800, 0), (800, 850)]
    assert [list(turns) for turns in story.rounds] == [[0, 1], [0, 1], [0, 1], [0]]


def test_virtual_dice_and_the_stand_in_stay_out_of_a_persons_figures(service):
    game = service.create_game(rules_named("classic"), ["Ann", Player("Bot", plays="easy")]).id
    for ann_plays in (
        [("score 100", "hand")],
        [("roll 1 1 1 2 3 4", "virtual"), ("bank", "hand")],
        [("roll 6 6 6 2 3 4", "hand"), ("bank", "stand-in")],
    ):
        for move, source in ann_plays:
            service.play(game, move, source=source)
        service.play(game, "roll 5 2 3 3 4 6; bank", source="computer")
    ann, bot = (figures_of(service.store, person(service, name), CLASSIC) for name in ("Ann", "Bot"))
    assert (ann.turns, ann.best_turn, ann.turns_left_out) == (1, 100, 2)
    assert (bot.computer, bot.turns, bot.average_turn) == (True, 3, 50)


def test_streaks_and_head_to_head(service, add):
    for day, game in enumerate([BO_WINS, ANN_WINS, ANN_WINS, ANN_WINS, BO_WINS, BO_WINS], start=1):
        add(game, day)
    add("rules classic; players Cy, Ann, Bo; score 5000", day=7)
    add("rules classic; players Ann; score 5000", day=8)
    add("rules classic; players Ann, Bo; score 100", day=9)
    ann = person(service, "Ann")
    assert streaks_of(service.store, ann, CLASSIC) == Streaks(current=-3, longest_winning=3, longest_losing=3)
    rivals = [
        (rival.name, rival.games, rival.wins, rival.rival_wins) for rival in head_to_head(service.store, ann, CLASSIC)
    ]
    assert rivals == [("Bo", 7, 3, 3), ("Cy", 1, 0, 1)]
    assert wins(service) == {"Ann": (3, 7), "Bo": (3, 7), "Cy": (1, 1)}


def test_a_rule_sets_title_names_high_stakes_without_explaining_it(service, add):
    add("rules classic; players Ann, Bo; set target 1000; set high_stakes on; farkle; score 1000")
    assert [each.title for each in rule_sets(service.store)] == ["Classic, High Stakes, Total to win: 1,000"]


def test_figures_are_kept_apart_by_rule_set(service, add):
    add(ANN_WINS)
    add(ANN_WINS)
    add("rules classic; players Ann, Bo; set target 1000; farkle; score 1000")
    usual, short = rule_sets(service.store)
    assert (usual.title, short.title) == ("Classic", "Classic, Total to win: 1,000")
    assert (wins(service, usual.key)["Ann"], wins(service, short.key)["Ann"]) == ((2, 2), (0, 1))
    service.store.save_rules("Quick", short.rules)
    assert rule_sets(service.store)[1].title == "Quick"


def test_figures_follow_an_undo_an_edit_a_deletion_and_its_undoing(service, add):
    game = add(ANN_WINS)
    service.play(game, "undo")
    assert wins(service) == {"Ann": (0, 0), "Bo": (0, 0)}
    service.play(game, "redo")
    service.play(game, "edit 1 score 6000")
    assert figures_of(service.store, person(service, "Ann"), CLASSIC).best_turn == 6000
    service.delete_game(game)
    assert (wins(service), rule_sets(service.store), found(service), found(service, deleted=True)) == (
        {},
        [],
        [],
        [game],
    )
    service.restore_game(game)
    assert wins(service) == {"Ann": (1, 1), "Bo": (0, 1)}


def test_games_are_filtered_and_paged(service, add):
    classic = [add(ANN_WINS, day) for day in range(1, 24)]
    spicy = add("rules spicy; players Cy, Ann", day=24)
    assert found(service) + found(service, page=2) == [spicy, *reversed(classic)]
    assert found(service, page=10**30) == found(service, page=2)
    assert found(service, person=person(service, "Cy")) == [spicy]
    assert found(service, rules=CLASSIC, first_day=date(2025, 3, 22)) == [classic[22], classic[21]]
    assert found(service, first_day=date.min, last_day=date(2025, 3, 2)) == [classic[1], classic[0]]
    assert found(service, person=person(service, "Bo"), first_day=date(2025, 3, 24), last_day=date.max) == []


def test_renaming_reaches_every_game(service, add):
    game = add(ANN_WINS)
    service.store.game(game)
    people.rename(service.store, person(service, "Ann"), " Anna ")
    assert (
        service.store.game(game).state.seats[0].name
        == find_games(service.store, GameFilter()).games[0]["winner"]
        == "Anna"
    )
    with pytest.raises(BadInput, match="already called Bo"):
        people.rename(service.store, person(service, "Anna"), "bo")
    with pytest.raises(NotFound):
        people.rename(service.store, "nobody", "Cy")


def test_a_name_given_up_during_a_game_is_free_again(service):
    game = service.create_game(rules_named("classic"), ["Ann", "Bo"]).id
    service.play(game, "rename Ann, Anna")
    people.rename(service.store, person(service, "Anna"), "Ann")
    assert [seat.name for seat in service.store.game(game).state.seats] == ["Ann", "Bo"]


def test_merging_joins_two_players_figures_and_lasts_through_later_moves(service, add):
    add(ANN_WINS)
    unfinished = add("rules classic; players Annie, Bo; score 100; farkle")
    annie, ann = person(service, "Annie"), person(service, "Ann")
    people.merge(service.store, annie, ann)
    service.play(unfinished, "score 4900")
    assert wins(service) == {"Ann": (2, 2), "Bo": (0, 2)}
    assert people.find_person(service.store, annie) == (ann, "Ann")
    with pytest.raises(BadInput, match="someone other than Ann"):
        people.merge(service.store, ann, annie)


def test_people_who_played_each_other_are_not_merged(service, add):
    add(BO_WINS)
    with pytest.raises(BadInput, match="two people"):
        people.merge(service.store, person(service, "Ann"), person(service, "Bo"))
