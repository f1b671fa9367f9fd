// Where a level's cells lie and which are neighbors, from one period of its tiling.
// A cell is row * cols + col. Points are in cell sizes, from the board's top left corner.

/**
 * @typedef {object} Tiling
 * @property {Point} period After how many rows and columns it repeats.
 * @property {Point} shift How far right and down it has then come.
 * @property {{center: Point, corners: Point[], sides: Point[], touching: Point[]}[]} forms The cells
 *   of one period. Corners run clockwise around the center. Neighbors are steps down and right, and
 *   those in `sides` lie across the edges, in their order.
 */

const HOLE = -1;

/** @param {Point[]} corners @returns {[Point, Point][]} */
function edgesOf(corners) {
	return corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]);
}

/** Measures how far a point lies inside a convex polygon. @param {Point[]} corners */
function depthIn(corners, x = 0, y = 0) {
	const depths = edgesOf(corners).map(
		([[x1, y1], [x2, y2]]) => ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / Math.hypot(x2 - x1, y2 - y1),
	);
	return Math.min(...depths);
}

class Grid {
	/** @param {Level} level */
	constructor(level) {
		this.level = level;
		this.tiling = PACK.tilings[level.tiling];
		this.rows = level.rows;
		this.cols = level.cols;
		this.extent = level.extent;
		this.cells = Int8Array.from(level.cells, (mark) => (mark === "_" ? HOLE : parseInt(mark, 36)));
		/** The width of the largest circle that fits in a cell. */
		this.room = 2 * depthIn(this.tiling.forms[0].corners);
	}

	/** Rows and columns may lie off the board. */
	formAt(row = 0, col = 0) {
		const [rows, cols] = this.tiling.period;
		return this.tiling.forms[(row - Math.floor(row / rows) * rows) * cols + col - Math.floor(col / cols) * cols];
	}

	/** @returns {Point} */
	centerAt(row = 0, col = 0) {
		const { period, shift } = this.tiling;
		const [x, y] = this.formAt(row, col).center;
		return [x + Math.floor(col / period[1]) * shift[0], y + Math.floor(row / period[0]) * shift[1]];
	}

	form(cell = 0) {
		return this.formAt(Math.floor(cell / this.cols), cell % this.cols);
	}

	center(cell = 0) {
		return this.centerAt(Math.floor(cell / this.cols), cell % this.cols);
	}

	/** Finds the row and column under a point, as if the board had no edge. @returns {Point} */
	placeAt(x = 0, y = 0) {
		const { period, shift } = this.tiling;
		const [nearRow, nearCol] = [Math.floor((y / shift[1]) * period[0]), Math.floor((x / shift[0]) * period[1])];
		for (let row = nearRow - 1; row <= nearRow + 1; row++) {
			for (let col = nearCol - 1; col <= nearCol + 1; col++) {
				const [cx, cy] = this.centerAt(row, col);
				if (depthIn(this.formAt(row, col).corners, x - cx, y - cy) >= 0) return [row, col];
			}
		}
		return [nearRow, nearCol];
	}

	/** Gives HOLE off the board, too. */
	cellIn(row = 0, col = 0) {
		const cell = row * this.cols + col;
		return row >= 0 && row < this.rows && col >= 0 && col < this.cols && this.cells[cell] !== HOLE ? cell : HOLE;
	}

	/** @param {number} cell @param {Point} step */
	beyond(cell, step) {
		return this.cellIn(Math.floor(cell / this.cols) + step[0], (cell % this.cols) + step[1]);
	}

	/** @param {number} cell @param {"sides" | "touching"} kind */
	around(cell, kind) {
		return this.form(cell)[kind].map((step) => this.beyond(cell, step)).filter((other) => other !== HOLE);
	}

	/** Lists, in reading order, the cells in a box and a few around it. */
	within(left = 0, top = 0, right = this.extent[0], bottom = this.extent[1]) {
		const [[firstRow, firstCol], [lastRow, lastCol]] = [this.placeAt(left, top), this.placeAt(right, bottom)];
		const found = [];
		for (let row = firstRow - 1; row <= lastRow + 1; row++) {
			for (let col = firstCol - 1; col <= lastCol + 1; col++) {
				if (this.cellIn(row, col) !== HOLE) found.push(row * this.cols + col);
			}
		}
		return found;
	}
}
