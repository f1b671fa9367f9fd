// The rules of play, which follow the studio's. A move is one number, so a game is a list of numbers.

/**
 * @typedef {"playing" | "won" | "lost"} State
 * @typedef {Flood | FreeFlood | Mines} Game
 */

/** What both kinds of Flood-it share. */
class Colors {
	played = 0;
	/** @type {number[]} What the last move changed or joined. */
	touched = [];

	/** @param {Grid} grid */
	constructor(grid, limit = Infinity) {
		this.level = grid.level;
		this.grid = grid;
		this.limit = limit;
		this.cells = grid.cells.slice();
	}

	get solved() {
		return false;
	}

	/** @returns {State} */
	get state() {
		if (this.solved) return "won";
		return this.played >= this.limit ? "lost" : "playing";
	}

	/** Finds the cells that are connected to these through a color. @param {Iterable<number>} seeds */
	spread(seeds, color = 0) {
		const area = new Set(seeds);
		for (const cell of area) {
			for (const other of this.grid.around(cell, "sides")) {
				if (this.cells[other] === color) area.add(other);
			}
		}
		return [...area];
	}
}

/** A move is a color. A flooded cell keeps its first color in `cells`. */
class Flood extends Colors {
	/** @param {Grid} grid */
	constructor(grid, limit = Infinity) {
		super(grid, limit);
		const { level } = grid;
		this.flooded = new Uint8Array(this.cells.length);
		this.left = this.cells.filter((color) => color !== HOLE).length;
		this.color = this.cells[level.start];
		/** @type {Set<number>[]} For each color, its cells that touch the flood. */
		this.shore = level.palette.map(() => new Set());
		this.shore[this.color].add(level.start);
		this.absorb(this.color);
	}

	get solved() {
		return this.left === 0;
	}

	/** A move that gains nothing is not made. */
	play(color = 0) {
		if (this.state !== "playing" || !this.shore[color]?.size) return false;
		this.absorb(color);
		this.played++;
		return true;
	}

	/** Lists the cells that a move would flood. */
	gain(color = 0) {
		return this.spread(this.shore[color] ?? [], color);
	}

	absorb(color = 0) {
		this.touched = this.gain(color);
		for (const cell of this.touched) {
			this.flooded[cell] = 1;
			this.left--;
			for (const other of this.grid.around(cell, "sides")) {
				if (!this.flooded[other]) this.shore[this.cells[other]].add(other);
			}
		}
		this.shore[color].clear();
		this.color = color;
	}
}

const MOST_COLORS = 36;

/** A move is a cell times MOST_COLORS, plus the new color of its area. */
class FreeFlood extends Colors {
	get solved() {
		const last = this.level.target ?? this.cells.find((color) => color !== HOLE);
		return this.cells.every((color) => color === last || color === HOLE);
	}

	/** A move that changes nothing is not made. */
	play(move = 0) {
		const color = move % MOST_COLORS;
		const area = this.state === "playing" && color in this.level.palette ? this.gain(move) : [];
		if (!area.length) return false;
		for (const cell of area) this.cells[cell] = color;
		this.touched = area;
		this.played++;
		return true;
	}

	/** Lists the cells that a move would recolor. */
	gain(move = 0) {
		const cell = Math.floor(move / MOST_COLORS);
		const old = this.cells[cell] ?? HOLE;
		return old === HOLE || old === move % MOST_COLORS ? [] : this.spread([cell], old);
	}
}

// What a board holds, besides plain safe cells.
const [MINE, GIVEN] = [1, 2];
// What a player sees.
const [COVERED, FLAGGED, OPENED, HIT, CALLED_SAFE] = [0, 1, 2, 3, 4];

/** A move is twice a cell for a left click, and one more for a right click. */
class Mines {
	played = 0;
	flags = 0;
	limit = Infinity;
	/** @type {number[]} The cell of the last move. */
	touched = [];
	/** @type {number[]} */
	hit = [];

	/** @param {Grid} grid */
	constructor(grid) {
		this.level = grid.level;
		this.grid = grid;
		this.cells = grid.cells;
		this.seen = new Uint8Array(this.cells.length);
		this.counts = new Uint8Array(this.cells.length);
		const all = grid.within();
		const mines = all.filter((cell) => this.cells[cell] === MINE);
		for (const mine of mines) {
			for (const other of this.around(mine)) this.counts[other]++;
		}
		this.total = mines.length;
		this.left = all.length - mines.length;
		this.reveal(all.filter((cell) => this.cells[cell] === GIVEN));
	}

	/** @returns {State} */
	get state() {
		if (this.hit.length) return "lost";
		return this.left === 0 ? "won" : "playing";
	}

	around(cell = 0) {
		return this.grid.around(cell, "touching");
	}

	/** Lists a cell's neighbors that look like this. */
	beside(cell = 0, seen = COVERED) {
		return this.around(cell).filter((other) => this.seen[other] === seen);
	}

	/** A click that changes nothing is not made. */
	play(move = 0) {
		const cell = move >> 1;
		if (this.state !== "playing" || (this.cells[cell] ?? HOLE) === HOLE) return false;
		if (!(move & 1 ? this.toggle(cell, FLAGGED) : this.open(cell))) return false;
		this.touched = [cell];
		this.played++;
		return true;
	}

	toggle(cell = 0, mark = 0) {
		if (this.seen[cell] === OPENED) return false;
		if (this.seen[cell] === FLAGGED) this.flags--;
		this.seen[cell] = this.seen[cell] === mark ? COVERED : mark;
		if (this.seen[cell] === FLAGGED) this.flags++;
		return true;
	}

	/** Tells whether it is a number with all its flags. */
	satisfied(cell = 0) {
		return this.seen[cell] === OPENED && this.beside(cell, FLAGGED).length === this.counts[cell];
	}

	/** Tells whether a number has too many flags, or too little room. */
	broken(cell = 0) {
		const missing = this.counts[cell] - this.beside(cell, FLAGGED).length;
		return missing < 0 || missing > this.beside(cell, COVERED).length + this.beside(cell, HIT).length;
	}

	/** Opens or chords. */
	open(cell = 0) {
		const covered = this.satisfied(cell) ? this.beside(cell) : [cell].filter(() => !this.seen[cell]);
		this.reveal(covered);
		return covered.length > 0;
	}

	/** @param {number[]} cells */
	reveal(cells) {
		const queue = new Set(cells);
		for (const cell of queue) {
			if (this.cells[cell] === MINE) {
				this.seen[cell] = HIT;
				this.hit.push(cell);
				continue;
			}
			this.seen[cell] = OPENED;
			this.left--;
			if (this.counts[cell] > 0) continue;
			for (const other of this.beside(cell)) queue.add(other);
		}
	}
}

/** Nothing opens: a left click notes a safe cell. Any flags that fit the clues win. */
class Pencil extends Mines {
	/** @returns {State} */
	get state() {
		const fits = (held = 0, cell = 0) => held !== GIVEN || this.satisfied(cell);
		return this.flags === this.total && this.cells.every(fits) ? "won" : "playing";
	}

	open(cell = 0) {
		return this.toggle(cell, CALLED_SAFE);
	}

	/** @param {number[]} cells */
	reveal(cells) {
		for (const cell of cells) this.seen[cell] = OPENED;
	}
}

/** @param {Grid} grid @param {number[]} moves @returns {Game} */
function gameAfter(grid, moves, limit = Infinity) {
	const game = new { flood: Flood, "free-flood": FreeFlood, mines: Mines, pencil: Pencil }[grid.level.game](grid, limit);
	for (const move of moves) game.play(move);
	return game;
}
