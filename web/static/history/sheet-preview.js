// @ts-check
// A spreadsheet as it was read: what each column holds, what came of each row, and who is new. All can be changed.

import { $, el } from "../common/dom.js";
import { byName, language, list, say, sayCount } from "../common/words.js";

/**
 * @typedef {{ rules?: string, day_first?: boolean | null, players?: string | null,
 *   columns: Record<string, string>, rows: Record<string, string>, winners: Record<string, string> }} Choices
 * @typedef {{ key: string, label: string, heading: string, role: string, in_doubt: boolean }} Column
 * @typedef {{ key: string, label: string, cells: string[], status: "new" | "here" | "left_out" | "problem",
 *   reason: string, begins_a_game: boolean, level: string[], date: string | null, winners: string[] }} Row
 * @typedef {{ sheet: string, turned: boolean, columns: Column[], rows: Row[], more_rows: number }} Table
 * @typedef {{ tables: Table[], problems: string[], asks_date_order: boolean, asks_where_players_are: boolean }} Sheet
 * @typedef {{ added: number, counts: string[], dates: string[], warnings: string[],
 *   known_as: Record<string, string | null>, sheet?: Sheet }} Reply
 */

// Plain English would put the month first, which the other pages do not.
const locale = language === "en" ? "en-GB" : language;

const ROLES = {
  player: say("A player"),
  date: say("Date"),
  winner: say("Winner"),
  note: say("Note"),
  ignored: say("Leave out"),
  name: say("Players’ names"),
  total: say("Their totals"),
  game: say("Game number"),
  time: say("Time of day"),
  rules: say("Rules"),
};
const STATUSES = {
  new: say("New"),
  here: say("Already here"),
  left_out: say("Left out"),
  problem: say("Needs a look"),
};

/** @type {(options: Record<string, string>, chosen: string, change: (value: string) => void, label?: string) => HTMLElement} */
const choice = (options, chosen, change, label) =>
  el(
    "select",
    {
      "aria-label": label,
      onchange: (/** @type {{ target: HTMLSelectElement }} */ { target }) => change(target.value),
    },
    Object.entries(options).map(([value, words]) => el("option", { value, selected: value === chosen }, words)),
  );

/** @type {(label: string, control: HTMLElement, isAsked: boolean) => HTMLElement} */
const field = (label, control, isAsked) =>
  el("label", { class: `field grow${isAsked ? " asked" : ""}` }, label, control);

/** @type {(sheet: Sheet, choices: Choices, changed: () => void) => HTMLElement} */
function wholeSheetChoices(sheet, choices, changed) {
  /** @param {Partial<Choices>} change */
  function set(change) {
    Object.assign(choices, change);
    changed();
  }
  const rules = $("#rules-field").content.firstElementChild.cloneNode(true);
  const select = $("select", rules);
  choices.rules = select.value = choices.rules ?? select.value;
  select.addEventListener("change", () => set({ rules: select.value }));

  const unchosen = { "": say("Choose one") };
  const sides = { top: say("Along the top"), side: say("Down the side") };
  const asks = sheet.asks_where_players_are && !choices.players;
  const found = sheet.tables[0].turned ? "side" : "top";
  const players = choice(asks ? { ...unchosen, ...sides } : sides, asks ? "" : found, (value) =>
    set({ players: value || null, columns: {}, rows: {}, winners: {} }),
  );
  const orders = { ...unchosen, true: say("Day first: 31/12"), false: say("Month first: 12/31") };
  const dates = choice(orders, String(choices.day_first ?? ""), (value) =>
    set({ day_first: JSON.parse(value || "null") }),
  );
  const isARowToAPlayer = sheet.tables[0].columns.some(({ role }) => role === "name");
  return el(
    "div",
    { class: "row picker" },
    rules,
    (!isARowToAPlayer || choices.players) && field(say("The players’ names are"), players, asks),
    (sheet.asks_date_order || choices.day_first != null) &&
      field(say("The dates are written"), dates, sheet.asks_date_order),
  );
}

/** @param {Reply["known_as"]} knownAs */
function people(knownAs) {
  /** @param {string} name */
  function words(name) {
    const known = knownAs[name];
    if (known === null) return say("{name}: a new player", { name });
    return known === name
      ? say("{name}: has played here", { name })
      : say("{name}: counts as {known}", { name, known });
  }
  const names = Object.keys(knownAs).sort(byName);
  const chips = names.map((name) =>
    el("li", { class: knownAs[name] === null ? "chip newcomer" : "chip" }, words(name)),
  );
  return el("ul", { class: "row people" }, chips);
}

/** @param {Row} row */
function outcome(row) {
  if (row.reason || !row.begins_a_game) return row.reason;
  const day = row.date && new Date(`${row.date}T12:00`).toLocaleDateString(locale, { dateStyle: "medium" });
  const won = sayCount("{names} won", "{names} won", row.winners.length, { names: list(row.winners) });
  return `${day ?? say("No date")} · ${won}`;
}

/** @type {(row: Row, choices: Choices, changed: () => void) => HTMLElement} */
function rowChoices(row, choices, changed) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    // Ticking a row that was unticked here lets it be read as before.
    if (target.checked && choices.rows[row.key] === "skip") delete choices.rows[row.key];
    else choices.rows[row.key] = target.checked ? "game" : "skip";
    changed();
  }
  /** @param {string} winner */
  function settle(winner) {
    choices.winners[row.key] = winner;
    changed();
  }
  const tick = el("input", { type: "checkbox", checked: row.status !== "left_out", onchange });
  const asks = row.level.length > 0 && row.begins_a_game;
  const winners = {
    "": say("Who won?"),
    ...Object.fromEntries(row.level.map((name) => [name, sayCount("{names} won", "{names} won", 1, { names: name })])),
    shared: say("They shared the win"),
  };
  return el(
    "th",
    { scope: "row" },
    el("label", { class: "check" }, tick, el("span", {}, STATUSES[row.status], el("small", {}, outcome(row)))),
    asks && choice(winners, choices.winners[row.key] ?? "", settle, say("Who won?")),
  );
}

/** @type {(table: Table, choices: Choices, changed: () => void) => unknown[]} */
function drawn(table, choices, changed) {
  /** @param {Column} column */
  function heading({ key, label, heading, role, in_doubt: inDoubt }) {
    const options = inDoubt ? { "": say("Choose one"), ...ROLES } : ROLES;
    const change = (/** @type {string} */ value) => {
      choices.columns[key] = value;
      changed();
    };
    const select = choice(
      options,
      inDoubt ? "" : role,
      change,
      say("What {column} holds", { column: heading || label }),
    );
    return el("th", { scope: "col", class: inDoubt && "in-doubt" }, el("bdi", {}, heading || label), select);
  }
  const line = (/** @type {Row} */ row) =>
    el(
      "tr",
      { class: `${row.status}${row.begins_a_game ? "" : " continued"}` },
      el("td", { class: "margin" }, row.label),
      rowChoices(row, choices, changed),
      row.cells.map((cell, at) => el("td", { class: `role-${table.columns[at].role}` }, el("bdi", {}, cell))),
    );
  const corner = [el("td"), el("th", { scope: "col" }, say("Count it?"))];
  const head = el("thead", {}, el("tr", {}, corner, table.columns.map(heading)));
  const label = say("The spreadsheet, as it was read");
  const more = sayCount("And {count} more row.", "And {count} more rows.", table.more_rows);
  return [
    table.sheet && el("h4", {}, el("bdi", {}, table.sheet)),
    table.turned &&
      el("p", { class: "quiet" }, say("The players are down the side, so the sheet is shown turned round.")),
    el(
      "div",
      { class: "scrolls", tabindex: 0, role: "group", "aria-label": label },
      el("table", {}, head, el("tbody", {}, table.rows.map(line))),
    ),
    table.more_rows > 0 && el("p", { class: "quiet" }, more),
  ];
}

/** @type {(reply: Reply, sheet: Sheet, choices: Choices, changed: () => void) => unknown[]} */
export const sheetPreview = (reply, sheet, choices, changed) => [
  wholeSheetChoices(sheet, choices, changed),
  sheet.tables.map((table) => drawn(table, choices, changed)),
  people(reply.known_as),
];
