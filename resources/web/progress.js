// What the browser keeps of each level. Stored names never change their meaning.

/**
 * @typedef {ReturnType<typeof attemptOf>} Attempt
 * @typedef {ReturnType<typeof progressOf>} Progress
 */

/** Where storage is denied or full, values last as long as the page. */
const store = {
	/** @type {Map<string, object>} */
	unsaved: new Map(),

	/** @returns {Record<string, any>} */
	get(key = "") {
		try {
			const stored = () => JSON.parse(localStorage.getItem(`puzzle-studio/${key}`) ?? "{}");
			return { ...(this.unsaved.get(key) ?? stored()) };
		} catch {
			return {};
		}
	},

	/** @param {string} key @param {object} changes */
	update(key, changes) {
		const value = { ...this.get(key), ...changes };
		try {
			localStorage.setItem(`puzzle-studio/${key}`, JSON.stringify(value));
			this.unsaved.delete(key);
		} catch {
			this.unsaved.set(key, value);
		}
	},
};

/** @param {Level} level */
function boardKey(level) {
	return `2/${PACK.id}/${level.id}`;
}

/** The view and the clock have a name of their own, so that they never overwrite a game. @param {Level} level */
function viewKey(level) {
	return `${boardKey(level)}/${level.limit}/view`;
}

/** @param {unknown} value */
function integersIn(value) {
	return Array.isArray(value) ? value.filter(Number.isInteger) : [];
}

/** Reads one game from whatever was stored. @param {any} [stored] */
function attemptOf(stored) {
	const moves = integersIn(stored?.moves);
	return {
		moves,
		// The moves beyond these can be redone.
		played: clamp(Number(stored?.played) || 0, 0, moves.length),
		// The cells that a hint showed, and the mines that were hit.
		slips: integersIn(stored?.slips),
		began: Number(stored?.began) || 0,
		seconds: Number(stored?.seconds) || 0,
		// Whether it goes on past the move limit.
		lifted: stored?.lifted === true,
		stars: clamp(Number(stored?.stars) || 0, 0, 3),
	};
}

/** @param {Level} level */
function starsFor(level, moves = 0) {
	return 1 + level.goals.filter((most) => moves <= most).length;
}

/** Reads version 1, which had one record for a board. It is never written. @param {Level} level */
function firstVersionOf(level) {
	const { moves, seconds, undone, won, best } = store.get(`${PACK.id}/${level.id}`);
	// Minesweeper kept no count of clicks after an undo, which may have taken back a mine.
	const clean = level.game === "pencil" || Number.isInteger(best);
	const stars = hasColors(level) ? starsFor(level, best ?? Infinity) : clean ? 3 : 1;
	return {
		attempt: { moves, seconds, played: Infinity, slips: undone && moves?.length ? [-1, -2] : [] },
		stars: won ? stars : 0,
		best: hasColors(level) ? best : null,
	};
}

/** @param {Level} level */
function progressOf(level) {
	const first = firstVersionOf(level);
	const under = (/** @type {unknown} */ limit) => store.get(`${boardKey(level)}/${limit}`);
	let stored = under(level.limit);
	const { limit } = store.get(boardKey(level));
	// Progress follows a limit that the author has changed, but not into a second level of one board.
	if (!stored.attempt && limit !== undefined) {
		if (!PACK.levels.some((other) => other.id === level.id && other.limit === limit)) stored = under(limit);
	}
	const bests = integersIn([stored.best, first.best]);
	return {
		attempt: attemptOf(stored.attempt ?? first.attempt),
		// The games that Restart set aside, for Undo.
		earlier: Array.isArray(stored.earlier) ? stored.earlier.map(attemptOf) : [],
		stars: clamp(Number(stored.stars) || 0, first.stars, 3),
		best: bests.length ? Math.min(...bests) : null,
		// When the solution was last shown, and when this was written.
		watched: Number(stored.watched) || 0,
		changed: Number(stored.changed) || 0,
	};
}

/** @param {Level} level @param {Progress} progress */
function keep(level, progress) {
	progress.changed = Math.max(Date.now(), progress.changed + 1);
	store.update(`${boardKey(level)}/${level.limit}`, progress);
	store.update(boardKey(level), { limit: level.limit });
}

/** @param {Grid} grid @param {Attempt} attempt */
function gameOf(grid, { moves, played, lifted }) {
	return gameAfter(grid, moves.slice(0, played), lifted ? Infinity : (grid.level.limit ?? Infinity));
}
