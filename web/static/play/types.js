// @ts-check
// What the server sends to the table page, and what the pad holds. scorekeeper/view/ makes the former.

/** @typedef {string} Die As records write it: 4, or 4r. */
/** @typedef {{ name: string, total: number, seat: number, colour: number }} Seat */
/**
 * @typedef {object} Standing
 * @property {string} person Who this is in every game.
 * @property {number} needs The points that would win.
 * @property {boolean} opened
 * @property {string} plays "real", "virtual", or a computer's level.
 * @property {boolean} away
 * @property {boolean} current
 * @property {boolean} leads
 * @typedef {Seat & Standing} Player
 */
/**
 * @typedef {object} Throw
 * @property {number} entry
 * @property {Die[]} dice
 * @property {boolean} whole If not, only the kept dice are known.
 * @property {Die[]} kept
 * @property {number[]} kept_positions
 * @property {number} points
 * @property {string} explanation
 * @property {boolean} farkle
 * @property {string} source
 * @property {string | null} picture
 */
/** @typedef {{ dice: Die[], points: number, explanation: string, dice_left: number }} Keep */
/** @typedef {Throw & { player: string, open: boolean, keeps: Keep[], chosen: number | null }} LatestThrow */
/**
 * @typedef {object} Turn
 * @property {number} id
 * @property {number} round
 * @property {number} seat
 * @property {string} player
 * @property {"open" | "bank" | "farkle" | "over" | "pass" | "skip"} outcome
 * @property {number} points_with_best
 * @property {boolean} as_total It was entered as points, with no dice.
 * @property {number} left The dice that it left for High Stakes.
 * @property {number} inherited
 * @property {boolean} stakes
 * @property {boolean} high_stakes
 * @property {number} on_offer
 * @property {boolean} taken_back
 * @property {boolean} farkled_later
 * @property {number} penalty
 * @property {number} total
 * @property {string | null} given_to
 * @property {boolean} has_conflict
 * @property {Throw[]} throws
 */
/**
 * @typedef {object} Question
 * @property {number} id
 * @property {string} text
 * @property {number} time
 * @property {number | null} turn
 * @property {string | null} picture
 * @property {{ die: Die, box: number[] | null, doubtful: boolean }[]} dice
 * @property {{ move: string, label: string, dice: Die[], effect: string }[]} answers
 */
/** @typedef {{ entry: number, turn: number, is_on_the_sheet: boolean, text: string, reason: string }} Conflict */
/** @typedef {{ target: number, dice: number, opening: number, finish: string, high_stakes: string }} Options */
/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} version Counts changes to the game.
 * @property {number} revision Also counts changes to its settings and its place.
 * @property {number} now The server's clock, in seconds.
 * @property {"playing" | "paused" | "abandoned" | "finished"} status
 * @property {"table" | "alongside" | null} place
 * @property {string | null} waits_for
 * @property {string | null} followed_by
 * @property {string | null} warning
 * @property {boolean} [deleted]
 * @property {{ options: Options, counts_red: boolean, changed: string[] }} rules
 * @property {Player[]} players
 * @property {{ players: string[], total: number }[]} [teams]
 * @property {string | null} current
 * @property {string[]} winners
 * @property {number} round
 * @property {string} moment Changes whenever another turn is due.
 * @property {number} dice_to_roll
 * @property {boolean} first_throw_is_at_risk
 * @property {string[]} keys Those of the latest moves.
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {{ points_with_best: number, inherited: number, hot_dice: boolean, throws: Throw[] }} turn
 * @property {LatestThrow | null} throw
 * @property {{ points: number, label: string, move: string } | null} bank
 * @property {string | null} cannot_bank
 * @property {{ dice: number, text: string, warning: string } | null} stakes
 * @property {{ kind: string, leader: string, to_beat: number, to_play: string[] } | null} last_round
 * @property {{ kind: string, text: string }[]} events
 * @property {{ text: string, at: number, seconds: number } | null} last_bank
 * @property {import("../common/rematch.js").Rematch | null} rematch
 * @property {{ rematch_by_itself?: boolean, six_dice_stakes?: string }} settings
 * @property {Question[]} open_questions
 * @property {number} question_count
 * @property {Conflict[]} conflicts
 * @property {Turn[]} turns The last few.
 */
/**
 * @typedef {object} Sheet
 * @property {number} version
 * @property {(Seat & { left: boolean })[]} players
 * @property {Turn[]} turns
 * @property {{ entry: number, turn: number, round: number, text: string }[]} adjustments
 */
/**
 * @typedef {object} Preview
 * @property {number} version
 * @property {{ name: string, before: number, after: number }[]} players
 * @property {string[]} changes
 * @property {string[]} warnings These need a yes.
 * @property {string[]} moved
 * @property {Turn | null} turn
 */
/**
 * @typedef {object} Holds
 * @property {"" | "bank" | "farkle" | "first_farkle" | "pass"} [ending]
 * @property {number} [points]
 * @property {number} [left]
 * @property {{ dice: Die[], whole: boolean, entry: number, kept: Die[] }[]} [throws]
 * @property {boolean} stakes
 */
/**
 * @typedef {object} Correction
 * @property {"change" | "reassign" | "takeout" | "putin" | "shift"} do
 * @property {number} turn
 * @property {number} [seat]
 * @property {number} [entry]
 * @property {Holds} [holds]
 */

/**
 * What each kind of tap on the pad carries.
 * @typedef {object} TapDetails
 * @property {{ die: Die }} die
 * @property {{}} erase
 * @property {{}} drop
 * @property {{ text: string }} typed
 * @property {{ points: number }} points
 * @property {{ count: string }} left
 * @property {{}} nextThrow
 * @property {{ shown?: string | null, isForTheEntry?: boolean, late?: boolean }} bank
 * @property {{}} farkle
 * @property {{}} meantKeep
 * @property {{}} meantNext
 * @property {{ later: boolean }} farkled
 * @property {{ taken: boolean }} tookStakes
 * @property {{}} giveUp
 * @property {{}} anyway
 * @property {{ move: string, version?: number }} move
 * @property {{ entry: number, die: Die, keep: boolean }} toggle
 * @property {{ step: number }} nextKeep
 */
/**
 * A tap's `key` names the move that it may begin, so that the move counts once however often it is sent.
 * @typedef {{ [Kind in keyof TapDetails]: { kind: Kind, at: number, key: string } & TapDetails[Kind] }} Taps
 * @typedef {Taps[keyof Taps]} Tap
 */
/**
 * What is on the pad, with the game as it stood when entry began, so that no other move can change its meaning.
 * @typedef {object} Draft
 * @property {Die[]} dice
 * @property {string} points
 * @property {string} left
 * @property {Asking | null} asking
 * @property {boolean} isNext The dice are known to be of the next throw.
 * @property {string} key
 * @property {number} at When it was last tapped.
 * @property {number} version
 * @property {string} moment
 * @property {string} player
 * @property {number} due How many dice are to be thrown.
 * @property {number} offered How many High Stakes offers, or 0.
 * @property {boolean} atRisk A farkle of the first throw costs the player before.
 * @property {{ keep: Die[], keeps: Die[][], seen: Die[] } | null} open The throw whose keep can still change.
 */
/**
 * @typedef {{ about: "dice", tap: Tap } | { about: "farkle" } | { about: "points" | "bank", words: string }
 *   | { about: "stakes", words: string, move: string }} Asking
 */
/**
 * @typedef {object} Request
 * @property {string} move
 * @property {number} version
 * @property {string} key
 * @property {boolean} [sure] The person has confirmed what the server doubted.
 * @property {Draft} [entered] Goes back on the pad if the move is refused.
 */

export {};
