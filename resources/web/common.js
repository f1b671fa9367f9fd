// The pack and its words. Users' text is only ever set as text.

/**
 * @typedef {[number, number]} Point
 * @typedef {{number: number, id: string, game: "flood" | "free-flood" | "mines" | "pencil", title: string,
 *   note: string, tiling: string, rows: number, cols: number, extent: Point, cells: string,
 *   start: number, limit: number | null, hints?: Deduction[]} & Flooding} Level As files/web/levels.py
 *   writes it. A cell is a digit in base 36, or "_" for a hole. With no start, `start` is -1.
 * @typedef {{palette: string[], symbols: string[], target?: number | null, solution?: number[],
 *   best: number, least: number, goals: number[]}} Flooding What Flood-it adds. Par is proven if `least`
 *   equals `best`. The goals are the most moves that earn three stars, and two.
 */

function byId(id = "") {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
	const element = document.createElement(tag);
	if (className) element.className = className;
	element.append(...children);
	return element;
}

function enable(id = "", enabled = false) {
	byId(id).toggleAttribute("disabled", !enabled);
}

/** Leaves an unchanged text alone, so that a screen reader does not repeat it. */
function write(id = "", text = "") {
	if (byId(id).textContent !== text) byId(id).textContent = text;
}

function clamp(value = 0, least = 0, most = 1) {
	return Math.min(Math.max(value, least), most);
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
	return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {MouseEvent} event @returns {Point} */
function placeOf(event) {
	return [event.clientX, event.clientY];
}

function isCalm() {
	return matchMedia("(prefers-reduced-motion)").matches;
}

/**
 * @type {{id: string, title: string, author: string, about: string, levels: Level[],
 *   tilings: Record<string, Tiling>, words: Record<string, string | string[]>}}
 */
const PACK = JSON.parse(byId("data").textContent ?? "");

/** A word with two forms goes by `n`. @param {Record<string, any>} fields */
function say(key = "", fields = {}) {
	const word = PACK.words[key];
	const form = typeof word === "string" ? word : word[fields.n === 1 ? 0 : 1];
	return form.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

/** @param {number} places */
function starRow(count = 0, places = 3) {
	const stars = Array.from({ length: places }, (_, at) => make("i", at < count ? "star on" : "star"));
	const row = make("span", "stars", ...stars);
	row.role = "img";
	row.ariaLabel = say("stars", { n: count });
	return row;
}

/** Tells both kinds of Flood-it from both kinds of Minesweeper. @param {Level} level */
function hasColors(level) {
	return "palette" in level;
}

/** @param {Level} level */
function titleOf(level) {
	return level.title || say("level", { n: level.number });
}

/** @param {Level} level */
function parOf({ best, least }) {
	return say(best === least ? "par" : "bestKnown", { n: best });
}
