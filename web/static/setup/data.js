// @ts-check
// What the server tells the set-up page, and what the page keeps so that Back from a started game finds it again.

/** @typedef {Record<string, string | number>} Options */
/**
 * @typedef {object} RuleSet
 * @property {string} id
 * @property {boolean} [saved] Absent for a preset, and false for rules that were only played.
 * @property {string} title
 * @property {string} summary
 * @property {string} preset
 * @property {Options} options
 */
/** @typedef {{ name: string, plays: string, team: number | null }} Player */
/** @typedef {{ rules: string, options: Options, name: string }} ChosenRules */
/** @typedef {ChosenRules & { players: Player[], settings: { timer_seconds: number } }} NewGame */

/**
 * @typedef {object} Given
 * @property {string[]} known People who have played before.
 * @property {number} most The most players that a game takes.
 * @property {RuleSet[]} rule_sets
 * @property {{ game: string | null, alongside: boolean }} follows The game whose place the new one would take.
 * @property {RuleSet | null} last That game's rules.
 * @property {NewGame | null} again That game once more.
 */

/** @type {Given} */
export const given = JSON.parse(document.getElementById("setup-data")?.textContent ?? "");

const arrival = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);

/** @param {string} name */
export const kept = (name) => (arrival?.type === "navigate" ? undefined : history.state?.[name]);

/** @type {(name: string, value: unknown) => void} */
export const keep = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");
