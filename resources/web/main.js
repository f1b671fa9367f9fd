// Follows the address, and passes buttons and keys on to the level in play.

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 32;

/** @type {Session | null} */
let session = null;

/** Keeps the second half of a double tap from whatever the first half brought under the finger. */
const shield = {
	/** @type {Point} */
	place: [NaN, NaN],
	until: 0,
	blocking: false,

	raise() {
		this.until = performance.now() + DOUBLE_TAP_MS;
	},

	/** @param {MouseEvent} event */
	screen(event) {
		if (!event.isTrusted || (event.type === "click" && !event.detail)) return;
		if (event.type === "pointerdown") {
			const near = distance(placeOf(event), this.place) < DOUBLE_TAP_PIXELS;
			this.blocking = near && performance.now() < this.until;
			this.place = placeOf(event);
			if (!this.blocking) this.until = 0;
		}
		if (!this.blocking) return;
		event.preventDefault();
		event.stopImmediatePropagation();
	},
};

/** @param {number} step @param {Level} level @returns {Level | undefined} */
function neighbor(step, level) {
	return PACK.levels[PACK.levels.indexOf(level) + step];
}

/** Shows a level, or the cover. @param {Level} [level] */
function display(level) {
	const left = session?.level;
	session?.close();
	byId("cover").hidden = Boolean(level);
	byId("play").hidden = !level;
	write("missing", "");
	session = level ? new Session(level) : null;
	if (level) {
		enable("previous", Boolean(neighbor(-1, level)));
		enable("next", Boolean(neighbor(1, level)));
		return;
	}
	document.body.dataset.state = "playing";
	scroller.replaceChildren();
	showCover();
	const [cover, last] = [byId("cover"), byId(`card-${left?.number}`)];
	// Scrolling it into view would scroll a frame's host as well.
	if (last) cover.scrollTop = last.offsetTop + last.offsetHeight / 2 - cover.clientHeight / 2;
	last?.focus({ preventScroll: true });
}

/** @param {Level} [level] */
function go(level) {
	try {
		history.pushState(null, "", `${location.href.split("#")[0]}#${level?.number ?? ""}`);
	} catch {
		// Some frames have no address of their own.
	}
	display(level);
}

function route() {
	const wanted = location.hash.slice(1);
	const level = PACK.levels.find(({ number }) => wanted === String(number));
	display(level);
	if (!level && /^\d{1,9}$/.test(wanted)) write("missing", say("noLevel", { n: wanted }));
}

/** @param {Session} current */
function zoom({ view: { viewport }, replay, game }, factor = 0) {
	viewport.zoom(viewport.size * factor, viewport.focus((replay ?? game).touched));
}

/** @type {Record<string, (session: Session) => unknown>} By the id of a button, which is also its word. */
const COMMANDS = {
	back: () => {
		shield.raise();
		go();
	},
	previous: (s) => go(neighbor(-1, s.level)),
	next: (s) => go(neighbor(1, s.level)),
	help: (s) => s.panel.unfold(!byId("sheet").className),
	undo: (s) => s.step(-1),
	redo: (s) => s.step(1),
	restart: (s) => s.restart(),
	hint: (s) => s.hint(),
	solution: (s) => s.watch(s.replay ? null : 0, true),
	run: (s) => s.watch(s.replay?.solved ? 0 : (s.replay?.played ?? 0), !s.replayTimer),
	stepBack: (s) => s.watch((s.replay?.played ?? 0) - 1),
	stepOn: (s) => s.watch((s.replay?.played ?? 0) + 1),
	zoomIn: (s) => zoom(s, 1.3),
	zoomOut: (s) => zoom(s, 1 / 1.3),
	flagMode: (s) => {
		s.flagMode = !s.flagMode;
		s.show();
	},
	symbols: (s) => {
		store.update("settings", { symbols: !s.view.symbols });
		s.show();
	},
};

/** @type {Record<string, string>} Keys besides the one that each button names. */
const OTHER_KEYS = { Escape: "back", " ": "run", "=": "zoomIn", ArrowLeft: "stepBack", ArrowRight: "stepOn" };
const REPEATING = ["undo", "redo", "zoomIn", "zoomOut", "stepBack", "stepOn"];
/** @type {Record<string, [Point, number]>} A step, and how often it is taken. */
const WALKS = {
	ArrowUp: [[-1, 0], 1], ArrowDown: [[1, 0], 1], ArrowLeft: [[0, -1], 1], ArrowRight: [[0, 1], 1],
	PageUp: [[-1, 0], 10], PageDown: [[1, 0], 10], Home: [[0, -1], Infinity], End: [[0, 1], Infinity],
};
let lastEnter = -Infinity;

/** Finds the button that a key presses. @param {KeyboardEvent} event @param {Session} current */
function buttonFor({ key, ctrlKey, metaKey, shiftKey, target, timeStamp }, { replay, game }) {
	const letter = key.toUpperCase();
	if (ctrlKey || metaKey) return byId({ Z: shiftKey ? "redo" : "undo", Y: "redo" }[letter] ?? "");
	if (key === "Escape" && byId("sheet").className) return byId("help");
	if (key === "Escape" && replay) return byId("solution");
	if (target instanceof HTMLButtonElement && (key === " " || key === "Enter")) return null;
	// The Enter that ends a game may come twice, so it never restarts, and goes on only after a pause.
	if (key === "Enter") return (replay || game.state === "won") && timeStamp - lastEnter > DOUBLE_TAP_MS ? byId("onward") : null;
	return byId(OTHER_KEYS[key] ?? "") ?? document.querySelector(`[data-key="${CSS.escape(letter)}"]`);
}

/** A color's key is its name in either case, or if that is long the digit of its place. @param {KeyboardEvent} event @param {Session} current */
function colorFor(event, current) {
	const { key, shiftKey } = event;
	const { symbols = [] } = current.level;
	if ([...key].length !== 1) return HOLE;
	const alike = current.colors.filter((color) => symbols[color].toLowerCase() === key.toLowerCase());
	const isCommand = shiftKey && key !== key.toLowerCase() && alike.length < 2 && buttonFor(event, current)?.offsetParent;
	if (alike.length && !isCommand) return alike.find((color) => symbols[color] === key) ?? alike[0];
	const place = "1234567890".indexOf(key);
	return [...(symbols[place] ?? "")].length > 1 ? place : HOLE;
}

/** Tells whether the key was the board's. A held key plays once. @param {KeyboardEvent} event @param {Session} current */
function takeBoardKey(event, current) {
	const { key, repeat, target } = event;
	const { view, game, replay } = current;
	const color = colorFor(event, current);
	if (color !== HOLE) {
		if (!repeat) current.pick(color);
		return true;
	}
	if (game instanceof Flood || replay || game.state !== "playing") return false;
	if (key in WALKS) {
		view.walk(...WALKS[key]);
		return true;
	}
	const flags = key.toLowerCase() === "f" && game instanceof Mines;
	if (!flags && (!(key === " " || key === "Enter") || target instanceof HTMLButtonElement)) return false;
	if (repeat) return true;
	view.walk([0, 0], 0);
	if (key === "Enter") lastEnter = event.timeStamp;
	if (flags) current.flag(view.cursor);
	else current.tap(view.cursor);
	return true;
}

/** @param {KeyboardEvent} event @param {Session} current */
function takeKey(event, current) {
	if (event.altKey) return false;
	if (!event.ctrlKey && !event.metaKey && takeBoardKey(event, current)) return true;
	const button = buttonFor(event, current);
	if (!button?.offsetParent) return false;
	if (!event.repeat || REPEATING.includes(button.id)) button.click();
	if (event.key === "Enter") lastEnter = event.timeStamp;
	return true;
}

for (const [id, command] of Object.entries(COMMANDS)) {
	const button = byId(id);
	const { key } = button.dataset;
	button.onclick = () => session && !session.catchUp() && command(session);
	button.ariaLabel = say(id);
	button.title = key ? `${say(id)} (${key})` : say(id);
	button.querySelector("span")?.append(say(id));
}
for (const type of /** @type {const} */ (["pointerdown", "mousedown", "mouseup", "click", "contextmenu"])) {
	addEventListener(type, (event) => shield.screen(event), true);
	scroller.addEventListener(type, (event) => type === "pointerdown" || session?.gestures.mouse(event));
}
window.onpointerdown = (event) => session?.gestures.down(event);
window.onpointermove = (event) => session?.gestures.move(event);
window.onpointerup = window.onpointercancel = (event) => session?.gestures.up(event);
scroller.onwheel = (event) => session?.gestures.wheel(event);
byId("onward").addEventListener("click", () => shield.raise());
for (const id of ["teaser", "sheet"]) {
	byId(id).onclick = () => {
		shield.raise();
		session?.panel.unfold(id === "teaser" && !byId("sheet").className);
	};
}
// After a click with the mouse, Space and Enter stay with the board.
byId("play").onmousedown = (event) => {
	if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
};
byId("step").oninput = ({ target }) => session?.watch(/** @type {HTMLInputElement} */ (target).valueAsNumber);
window.onkeydown = (event) => !(session && takeKey(event, session));
window.onhashchange = route;
window.onstorage = ({ key }) => (session ? session.catchUp() : key?.endsWith("/view") || showCover());
window.onpagehide = document.onvisibilitychange = () => session?.saveView();
new ResizeObserver(() => requestAnimationFrame(() => session?.view.viewport.fit())).observe(byId("stage"));
matchMedia("(prefers-color-scheme: dark)").onchange = () => display(session?.level);

// Under load, Chromium may show a local file empty storage before its first frame.
requestAnimationFrame(() => {
	// Finds out whether the browser keeps anything.
	store.update("settings", {});
	byId("no-script").remove();
	route();
});
