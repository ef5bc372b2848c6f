"""The one way in: it loads a game, applies a change, stores it and announces it. Nothing else writes a game."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, Literal, Self

import msgspec
from msgspec import Struct

from scorekeeper.autoplay.schedule import Phones, Schedule
from scorekeeper.autoplay.virtual_dice import VirtualDice, undone_throws, virtual_throw
from scorekeeper.coach.chances import Chances
from scorekeeper.commands import play as commands
from scorekeeper.commands.editor import Correction
from scorekeeper.commands.taps import as_meant, is_part_of_a_turn, repeated_farkle
from scorekeeper.errors import IllegalMove, ScorekeeperError, StaleVersion, StorageError, Unlikely
from scorekeeper.formats.past_games import as_typed
from scorekeeper.formats.sheets.reading import Choices
from scorekeeper.formats.stored import checked_key, checked_settings
from scorekeeper.game.game import Game, Player, new_game
from scorekeeper.game.log import Entry
from scorekeeper.game.question import Question
from scorekeeper.game.sighting import Sighting
from scorekeeper.game.turn_order import next_to_start, refuse_if_over
from scorekeeper.history import people
from scorekeeper.history.evening import REMATCH_OF
from scorekeeper.history.import_report import Imported
from scorekeeper.history.importing import staged_import
from scorekeeper.history.listing import named, saved_names
from scorekeeper.history.notebook import FinishedGames, dated, day_of, last_of_its_date
from scorekeeper.messages import say
from scorekeeper.referee import ending, referee
from scorekeeper.referee.rematch import Trial, forgotten, may_follow, players_of, with_sighting
from scorekeeper.rules.options import Rules
from scorekeeper.storage import games, habits, pictures, places
from scorekeeper.storage.staging import copy_games
from scorekeeper.storage.store import Store
from scorekeeper.view.rematch import rematch_json
from scorekeeper.view.table import state_json
from scorekeeper.words import clean_note, name_key

log = logging.getLogger(__name__)

IDLE_SECONDS = 3 * 3600  # after which a game waits to be carried on


class MoveGiven(Struct, frozen=True, tag=True):
    text: str
    source: str


class SightingGiven(Struct, frozen=True, tag=True):
    sighting: Sighting


class CorrectionGiven(Struct, frozen=True, tag=True):
    corrections: tuple[Correction, ...]
    answering: int = 0


class SettingsGiven(Struct, frozen=True, tag=True):
    settings: dict[str, Any]


class TimePassed(Struct, frozen=True, tag=True):
    watched_since: float | None


class QuestionAsked(Struct, frozen=True, tag=True):
    """One that came of throws before the game's first."""

    question: Question


Input = MoveGiven | SightingGiven | CorrectionGiven | SettingsGiven | TimePassed | QuestionAsked


class Service:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        """`clock` runs the timers."""
        self.store = Store(folder)  # for reading
        self.chances = Chances(self.store.folder)
        self._schedule = Schedule(self.chances, clock, lambda game: not self.waits_for(game))
        self.inputs: list[Callable[[str, Input], None]] = []  # told all that a game takes, but the camera's changes
        self.rematches_begun: list[Callable[[Game], None]] = []  # told of each as it was before its first throw
        self._listeners: list[Callable[[Game], None]] = []
        self._referee_woken_at = 0.0
        self._watched_since: float | None = time.time()  # None while the camera is blind
        self._trial = Trial()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.store.close()

    def subscribe(self, listener: Callable[[Game], None]) -> None:
        """It is called after each change is on disk, in order and under the lock, so it must only hand off."""
        self._listeners.append(listener)

    def view(self, game: Game) -> dict[str, Any]:
        """What a page draws: the public state, and more."""
        place, waits_for = self.store.place_of(game.id), self.waits_for(game)
        trial = self._trial_after(game)
        state, due = state_json(game), None if waits_for else ending.due_at(game, self._watched_since)
        is_offered = self._may_rematch(game) and (game.watch.is_live or trial.count > 0)  # a camera is watching
        return state | {
            **({"open_questions": []} if waits_for and game.status == "playing" else {}),
            "last_bank": state["last_bank"] | {"at": due} if due and state["last_bank"] else None,
            "rematch": rematch_json(game, trial) if is_offered else None,
            "now": time.time(),
            "warning": self.store.warning,
            "timer": self._schedule.timer_json(game),
            "place": place.spot,
            "followed_by": place.followed_by,
            "waits_for": waits_for,
        }

    def waits_for(self, game: Game) -> Literal["", "table", "people"]:
        """Why nothing is scored in it by the camera, the timer or a computer until it is resumed."""
        if not self.store.place_of(game.id).spot:
            return "table"
        return "people" if time.time() - game.played_at > IDLE_SECONDS else ""

    # Starting

    def create_game(
        self,
        rules: Rules,
        players: Sequence[str | Player],
        settings: Mapping[str, Any] | None = None,
        key: str | None = None,
        *,
        alongside: bool = False,
        instead_of: str | None = None,
        teams: Sequence[Sequence[str]] = (),
    ) -> Game:
        """It takes the table, unless it is played `alongside`. A repeated key gives the game that it first made."""
        game = replace(
            new_game(named(rules, saved_names(self.store)), players, teams), settings=checked_settings(settings or {})
        )
        return self._begin(game, key, alongside, instead_of)

    def _begin(self, game: Game, key: str | None, alongside: bool, instead_of: str | None) -> Game:
        with self.store.lock:
            with self.store.transaction() as connection:
                if made := self.store.created_with(checked_key(key)):
                    return made
                seats = tuple(replace(seat, person=self.store.person_for(seat.name)) for seat in game.first_seats)
                settings = habits.remembered(connection, game.rules) | dict(game.settings)
                game = replace(game, first_seats=seats, settings=settings).with_log(game.entries)
                games.insert(connection, game, key)
                displaced = instead_of if alongside else places.at_the_table(connection)
                places.seat(connection, game.id, "alongside" if alongside else "table", instead_of)
            self._moved(displaced)
            return self._changed(game)

    def rematch(self, game_id: str, key: str | None = None) -> Game:
        """The same players, with the next of them starting, and the rules as they stood at the end."""
        old = self.store.game(game_id)
        with self.store.lock:
            if (trial := self._trial_after(old)).is_likely:  # its first throws are on the screen
                return self._begin_trial(old, trial, key)
        players = players_of(next_to_start(old.state))
        settings = {**old.settings, REMATCH_OF: game_id}
        alongside = self.store.place_of(game_id).spot == "alongside"
        return self.create_game(old.state.rules, players, settings, key, alongside=alongside, instead_of=game_id)

    def _may_rematch(self, game: Game) -> bool:
        """Whether a throw of all the dice would begin the next game."""
        return may_follow(game) and self.store.place_of(game.id).spot == "table" and not self.waits_for(game)

    def _trial_after(self, game: Game) -> Trial:
        trial = self._trial
        is_current = trial.after == game.id and self._may_rematch(game)
        return trial if is_current else Trial(game.id)

    def _try_rematch(self, over: Game, sighting: Sighting) -> Game:
        """Gives the game that is then at the table."""
        sighting = msgspec.structs.replace(sighting, picture=pictures.id_of(sighting.jpeg) if sighting.jpeg else "")
        self._trial = with_sighting(self._trial_after(over), over, sighting, time.time())
        if self._trial.is_clear:
            return self._begin_trial(over, self._trial, None)
        self._announce(over)
        return over

    def _begin_trial(self, over: Game, trial: Trial, key: str | None) -> Game:
        questions = list(filter(None, [trial.question]))
        game = trial.starts[0].game.with_questions(questions, time.time(), since=0)
        named_pictures = set(game.pictures)
        for sighting in trial.sightings.values():
            if sighting.picture in named_pictures:
                with suppress(ScorekeeperError):
                    self.store.pictures.put(sighting.jpeg)
        game = replace(game, settings={**over.settings, REMATCH_OF: over.id})
        begun = self._begin(game, key or f"rematch {over.id} {over.version}", False, over.id)
        if begun.id == game.id:
            for listener in self.rematches_begun:
                listener(trial.starts[0].blank)
            for question in questions:
                self._took(game.id, QuestionAsked(question))
        return begun

    def resume(self, game_id: str) -> None:
        game = self.store.game(game_id)
        if game.status != "finished" and (game.status != "playing" or self.waits_for(game)):
            self.play(game_id, "resume")

    def give_camera(self, game_id: str) -> Game:
        """The game comes to the table, and the one that was there goes on alongside."""
        with self.store.lock:
            with self.store.transaction() as connection:
                displaced = places.at_the_table(connection)
                refuse_if_over(self.store.game(game_id).state)
                places.change_places(connection, game_id)
            self.resume(game_id)
            self._moved(displaced, game_id)
            return self.store.game(game_id)

    @property
    def current_id(self) -> str | None:
        """Of the game at the table."""
        game = self.store.current_game()
        return game.id if game else None

    # Playing

    def play(
        self, game_id: str, text: str, version: int | None = None, key: str | None = None, source: str = "hand"
    ) -> Game:
        """A repeated key changes nothing, whatever its version."""

        def move(game: Game) -> Game:
            if self.store.has_seen(game, checked_key(key)):
                return game
            if version not in (None, game.version) and not commands.names_its_moment(text):
                raise StaleVersion(
                    say("Someone else moved first, so that move was not made. Check the game and try again")
                )
            game = commands.play(game, text, source=source, key=key, person_for=self.store.person_for)
            self._took(game_id, MoveGiven(text, source))
            return game

        return self._change(game_id, move)

    def tap(self, game_id: str, text: str, version: int | None, key: str | None, *, sure: bool = False) -> Game:
        """A move from a page. Unlike `play`, it outlasts other moves, unless they changed the very same thing."""
        with self.store.lock:
            game = self.store.game(game_id)
            if self.store.has_seen(game, checked_key(key)):
                return game
            if game.status == "playing" and self.waits_for(game) == "table" and is_part_of_a_turn(text):
                raise IllegalMove(say("Another game is being played now. Resume this one first"))
            move = as_meant(game, text, version, sure=sure)
            if move and (farkle := repeated_farkle(game, move, key, now := time.time())):
                again = Entry("confirm", time=now, target=farkle, key=key)
                return self._change(game_id, lambda game: game.with_entry(again).as_news_since(game))
            return game if move is None else self.play(game_id, move, key=key)

    def correct(
        self,
        game_id: str,
        corrections: Sequence[Correction],
        version: int | None = None,
        key: str | None = None,
        *,
        answering: int = 0,
    ) -> Game:
        """They are made together or not at all, and are undone together."""

        def correction(game: Game) -> Game:
            if self.store.has_seen(game, checked_key(key)):
                return game
            game = commands.correct(game, corrections, version, answering=answering, key=key)
            self._took(game_id, CorrectionGiven(tuple(corrections), answering))
            return game

        return self._change(game_id, correction)

    def see(self, game_id: str, sighting: Sighting) -> Game:
        if sighting.jpeg and referee.is_listening(self.store.game(game_id), time.time()):
            # A picture that cannot be saved must not cost the throw.
            with suppress(ScorekeeperError):
                sighting = msgspec.structs.replace(sighting, picture=self.store.pictures.put(sighting.jpeg))
        if sighting.asked_for:
            self._took(game_id, SightingGiven(msgspec.structs.replace(sighting, jpeg=b"")))
        if self.waits_for(self.store.game(game_id)) == "people":
            return self._change(game_id, lambda game: referee.see_while_idle(game, sighting, time.time()))
        with self.store.lock:
            was_over = self.store.game(game_id).state.over
            game = self._change(game_id, lambda game: referee.see(game, sighting))
            is_past_the_end = was_over or not referee.is_listening(game, time.time())
            return self._try_rematch(game, sighting) if is_past_the_end and self._may_rematch(game) else game

    def is_listening(self, game: Game) -> bool:
        """Whether what the camera sees can bear on this game, or begin the next."""
        return referee.is_listening(game, time.time()) or self._may_rematch(game)

    def note_camera(self, is_blind: bool) -> None:
        """The countdown to a game's last bank stops while the camera is blind, and then begins again."""
        if is_blind != (self._watched_since is None):
            self._watched_since = None if is_blind else time.time()
            self._announce(self.store.current_game())

    def throw_virtual_dice(self, game_id: str, version: int) -> Game:
        game = self.store.game(game_id)
        if version != game.version:
            raise StaleVersion(say("Someone else moved first, so the dice were not thrown"))
        refuse_if_over(game.state)
        if game.state.player.plays != "virtual":
            raise IllegalMove(say("{name} does not play with virtual dice", name=game.state.player.name))
        dice = VirtualDice(undone=undone_throws(game))
        return self.play(game_id, virtual_throw(game.state, dice), version, source="virtual")

    def play_unattended(self, phones_at: Callable[[str], Phones]) -> None:
        """Makes each move that is due, in the game at the table and in those alongside it. Call it often."""
        self._wake_referee()
        for game_id in self._schedule.game_ids:
            try:
                game, phones = self.store.game(game_id), phones_at(game_id)
                if self._schedule.hold(game, phones.held):
                    self._announce(game)
                if move := self._schedule.due_move(game, phones):
                    with self.store.lock:  # it may have left the table meanwhile
                        if not self.waits_for(game):
                            self.play(game_id, move.text, game.version, move.key, move.source)
            except (StaleVersion, StorageError):
                pass  # a person got in first, or the disk is full for now: look again
            except Exception as error:
                self._schedule.forget(game_id)  # the other games must go on
                if not isinstance(error, ScorekeeperError):  # as when it is deleted, or can take no more moves
                    log.exception("The stand-in could not play")

    def _wake_referee(self) -> None:
        since, now = self._referee_woken_at, time.time()
        with suppress(ScorekeeperError):  # the disk is full for now: look again
            game = self.store.current_game()
            if game and referee.is_due(game, since, now, self._watched_since) and not self.waits_for(game):
                self._took(game.id, TimePassed(self._watched_since))
                self._change(game.id, lambda game: referee.wait(game, now, self._watched_since))
            with self.store.lock:
                if self._trial.is_stale(now):
                    self._trial = forgotten(self._trial)
                    self._announce(game)
            self._referee_woken_at = now

    def update_settings(self, game_id: str, settings: Mapping[str, Any]) -> Game:
        def update(game: Game) -> Game:
            game = replace(game, settings=checked_settings({**game.settings, **settings}))
            self._took(game_id, SettingsGiven(dict(settings)))
            return game

        return self._change(game_id, update)

    # History

    def delete_game(self, game_id: str) -> None:
        self._set_deleted(game_id, time.time())

    def restore_game(self, game_id: str) -> None:
        self._set_deleted(game_id, None)

    def rename_person(self, person_id: str, name: str) -> None:
        people.rename(self.store, person_id, name)
        self._announce(self.store.current_game())

    def merge_people(self, person_id: str, into_id: str) -> None:
        people.merge(self.store, person_id, into_id)
        self._announce(self.store.current_game())

    def unmerge_person(self, person_id: str) -> None:
        people.unmerge(self.store, person_id)
        self._announce(self.store.current_game())

    def set_note(self, game_id: str, note: str) -> None:
        self._change(game_id, lambda game: replace(game, note=clean_note(note)))

    def add_past_game(self, game: Game, key: str | None = None, *, sure: bool = False) -> str:
        """Gives its id. A repeated key adds nothing. A game just like one that is here needs to be `sure`."""
        with self.store.transaction() as connection:
            if made := self.store.created_with(checked_key(key)):
                return made.id
            if not sure and any(not each.deleted for each in FinishedGames(connection).alike(game, connection)):
                raise Unlikely(say("A game with this date, these players and these totals is already here."))
            game = games.insert_from_elsewhere(connection, last_of_its_date(connection, game), key)
        self.store.back_up_soon()
        return game.id

    def correct_past_game(self, game_id: str, game: Game) -> None:
        with self.store.lock:
            with self.store.transaction() as connection:
                old = self.store.game(game_id)
                if as_typed(old) is None:
                    raise IllegalMove(say("This game holds more than totals: correct it on its score sheet"))
                is_on_its_day = day_of(game.started_at) == day_of(old.started_at)
                game = dated(game, old.started_at) if is_on_its_day else last_of_its_date(connection, game)
                game = games.overwrite(connection, old, game)
            self.store.back_up_soon()
            self._changed(game)

    def import_file(
        self,
        file: IO[bytes],
        on_game: Callable[[], None] = lambda: None,
        *,
        choices: Choices | None = None,
        preview: str = "",
    ) -> Imported:
        """Whole or not at all, and no game twice. With a `preview` of `any` file, or of a `sheet`, it only reads."""
        with staged_import(self.store, file, choices or Choices(), on_game) as staged:
            if preview == "any" or (preview == "sheet" and staged.result.sheet):
                return replace(staged.result, is_preview=True)
            if staged.result.sheet:
                staged.result.sheet.refuse_if_unsettled()
            with self.store.transaction():
                for key in staged.rules.keys() - map(name_key, self.store.saved_rules()):
                    self.store.save_rules(staged.rules[key].name, staged.rules[key].rules())
                added = copy_games(staged.scratch, self.store)
        # Pictures are files, outside the transaction. As at the table, one that cannot be saved does not cost a game.
        with suppress(StorageError):
            for jpeg in staged.pictures:
                self.store.pictures.put(jpeg)
        self._announce(self.store.current_game())
        result = staged.result
        return replace(result, added=added, already_here=result.already_here + result.added - added)

    def _took(self, game_id: str, given: Input) -> None:
        for listener in self.inputs:
            listener(game_id, given)

    def _set_deleted(self, game_id: str, when: float | None) -> None:
        with self.store.transaction() as connection:
            game = self.store.game(game_id, deleted=True)
            if when is None:
                people.refuse_if_playing_themselves(connection, game_id)
            games.set_deleted(connection, game.id, when)
        self._announce(game)

    def _change(self, game_id: str, change: Callable[[Game], Game]) -> Game:
        with self.store.lock:
            with self.store.transaction() as connection:
                old = self.store.game(game_id)
                game = change(old)
                if game is old:
                    return old
                game = replace(game, revision=old.revision + 1)
                games.update(connection, old, game)
                displaced = None
                if any(entry.action == "resume" for entry in game.entries[old.version :]) and self.waits_for(game):
                    displaced = places.at_the_table(connection)
                    places.seat(connection, game_id, "table")
            self._moved(displaced)
            if game.status == "finished" and old.status != "finished":
                self.store.back_up_soon()
            return self._changed(game)

    def _moved(self, *game_ids: str | None) -> None:
        """A change of place is a new revision, so that a late reply cannot hide it from a screen."""
        for game_id in filter(None, game_ids):
            with suppress(ScorekeeperError):
                self._change(game_id, replace)

    def _changed(self, game: Game) -> Game:
        if game.id == self._trial.after and game.status != "finished":  # a correction has reopened it
            self._trial = Trial()
        self._schedule.follow(self.store.remember(game))
        self._announce(game)
        return game

    def _announce(self, game: Game | None) -> None:
        for listener in self._listeners:
            if game:
                listener(game)
