// Finds a hint among the deductions that the export made, in the order in which it made them.

/**
 * @typedef {number | [number[], number[], boolean]} Deduction A number that decides all its cells.
 *   Or the decided cells, their numbers, and whether the mine total is needed. With neither numbers
 *   nor the total, the export was stuck and opened a safe cell.
 *
 * @typedef {{numbers: number[], counting: boolean, premises: number[]}} Proof It takes its premises as decided.
 * @typedef {{cell: number, numbers: number[], word: string, reason: string}} Hint
 */

/** Lists the proofs that hold in this game, and the cells that the export opened with none. @param {Mines} game */
function proofsFor(game) {
	const { level, grid, cells, seen } = game;
	const ideal = /** @type {Mines} */ (gameAfter(grid, level.start < 0 ? [] : [2 * level.start]));
	/** @type {Map<number, Proof>} By the cells that they decide, in order. */
	const proofs = new Map();
	/** @type {number[]} */
	const guesses = [];
	const isDecided = (cell = 0) => ideal.seen[cell] !== COVERED;
	for (const step of level.hints ?? []) {
		const [decided, numbers, counting] = Array.isArray(step) ? step : [ideal.beside(step), [step], false];
		const premises = (counting ? grid.within() : numbers.flatMap((cell) => game.around(cell))).filter(isDecided);
		const holds =
			numbers.every((cell) => seen[cell] === OPENED) &&
			premises.every((cell) => seen[cell] === OPENED || proofs.has(cell));
		for (const cell of decided.filter((each) => !isDecided(each))) {
			if (!numbers.length && !counting) guesses.push(cell);
			else if (holds) proofs.set(cell, { numbers, counting, premises });
			if (cells[cell] === MINE) ideal.seen[cell] = FLAGGED;
			else ideal.reveal([cell]);
		}
	}
	return { proofs, guesses };
}

/** @param {Mines} game @returns {Hint | null} */
function hintFor(game) {
	const { level, grid, cells, seen, counts } = game;
	const paper = game instanceof Pencil;
	const isMine = (cell = 0) => cells[cell] === MINE;
	const isToDo = (cell = 0) => !(isMine(cell) ? [FLAGGED] : [OPENED, CALLED_SAFE]).includes(seen[cell]);
	const hint = (cell = 0, reason = "", /** @type {number[]} */ numbers = []) => {
		const word = isMine(cell) ? "hintMine" : seen[cell] === FLAGGED ? "hintUnflag" : "hintSafe";
		return { cell, numbers, word, reason };
	};
	if (level.start >= 0 && isToDo(level.start)) return hint(level.start, "byStart");
	// A wrong flag holds an opening back, which the export did not foresee.
	const isHeldBack = (cell = 0) => seen[cell] === OPENED && !counts[cell] && game.around(cell).some(isToDo);
	const zero = grid.within().find(isHeldBack);
	if (zero !== undefined) return hint(game.around(zero).find(isToDo), "byNumber", [zero]);

	const { proofs, guesses } = proofsFor(game);
	// Minesweeper needs no flags, so a mine is shown only where the next safe cell rests on it.
	let cell = [...proofs.keys()].find((each) => isToDo(each) && (paper || !isMine(each)));
	while (cell !== undefined) {
		const { numbers, counting, premises } = /** @type {Proof} */ (proofs.get(cell));
		const before = premises.find(isToDo);
		if (before === undefined) {
			return hint(cell, counting ? "byTotal" : numbers.length > 1 ? "byNumbers" : "byNumber", numbers);
		}
		cell = before;
	}
	const guess = guesses.find(isToDo);
	return guess === undefined ? null : hint(guess, "byPeeking");
}
