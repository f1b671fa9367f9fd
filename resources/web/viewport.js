// Sizes and scrolls a board. A size is a cell's, in pixels.

const scroller = byId("scroller");
// For outlines and shadows.
const MARGIN = 6;
const LARGEST = 104;
// A board whose cells must be hit opens whole down to the first size, and else at the second.
const [TIGHT, ROOMY] = [matchMedia("(pointer: coarse)").matches ? 20 : 16, 34];

class Viewport {
	/** The size that the player chose, or 0. */
	chosen = 0;
	/** The least size at which the marks on the board can be seen. */
	legible = 0;
	size = 1;

	/** @param {HTMLElement} board @param {Grid} grid */
	constructor(board, grid) {
		this.board = board;
		this.grid = grid;
		this.aimed = !hasColors(grid.level);
		/** The point of the board that is in the middle of the stage. */
		this.middle = grid.center();
	}

	/** The size at which all of the board shows. */
	get whole() {
		const [stage, [width, height]] = [byId("stage"), this.grid.extent];
		const room = Math.min((stage.clientWidth - 2 * MARGIN) / width, (stage.clientHeight - 2 * MARGIN) / height);
		return clamp(room < 8 ? room : Math.floor(room), 0.1, LARGEST);
	}

	get least() {
		return Math.max(this.whole, this.legible);
	}

	/** The part of the board that is in sight: left, top, right and bottom. */
	get sight() {
		const { left, top, right, bottom } = scroller.getBoundingClientRect();
		return [...this.pointAt([left, top]), ...this.pointAt([right, bottom])];
	}

	/** @param {Point} place In the window. @returns {Point} */
	pointAt([x, y]) {
		const { left, top } = this.board.getBoundingClientRect();
		return [(x - left - MARGIN) / this.size, (y - top - MARGIN) / this.size];
	}

	/** @param {Point} point @returns {Point} */
	inWindow([x, y]) {
		const { left, top } = this.board.getBoundingClientRect();
		return [left + MARGIN + x * this.size, top + MARGIN + y * this.size];
	}

	/** @returns {Point} */
	get stageCenter() {
		const { left, top } = scroller.getBoundingClientRect();
		return [left + scroller.clientWidth / 2, top + scroller.clientHeight / 2];
	}

	/** Gives the board its size, with a point of it at a place in the window. @param {Point} [place] */
	fit(point = this.middle, place) {
		const { whole, least, board, grid } = this;
		const size = clamp(this.chosen || (this.aimed && whole < TIGHT ? ROOMY : whole), least, LARGEST);
		this.size = size;
		[board.style.width, board.style.height] = grid.extent.map((length) => `${length * size + 2 * MARGIN}px`);
		// Rounding must not bring scroll bars to a board that fits.
		scroller.style.overflow = size <= whole ? "hidden" : "";
		const [[x, y], [toX, toY]] = [this.inWindow(point), place ?? this.stageCenter];
		scroller.scrollBy(x - toX, y - toY);
		byId("zoom").hidden = whole >= ROOMY && size === whole;
		enable("zoomIn", size < LARGEST);
		enable("zoomOut", size > least);
		scroller.dispatchEvent(new Event("scroll"));
	}

	/** @param {number} size @param {Point} point @param {Point} [place] */
	zoom(size, point, place) {
		// A board that is zoomed all the way out stays whole when the stage changes its size.
		this.chosen = size > this.least ? Math.min(size, LARGEST) : 0.1;
		this.fit(point, place);
	}

	/** Finds where to zoom: at these cells, unless the player has scrolled away. @param {number[]} cells */
	focus(cells) {
		const [near, [left, top, right, bottom]] = [this.nearest(cells), this.sight];
		return near && near[0] >= left && near[0] <= right && near[1] >= top && near[1] <= bottom ? near : this.middle;
	}

	/** Finds the center of the cell that is nearest to the middle. @param {number[]} cells */
	nearest(cells) {
		const points = cells.map((cell) => this.grid.center(cell));
		return points.length ? points.reduce((a, b) => (distance(b, this.middle) < distance(a, this.middle) ? b : a)) : null;
	}

	/** Scrolls the least way that shows these cells, or the nearest if they do not all fit. @param {number[]} cells */
	follow(cells, behavior = /** @type {ScrollBehavior} */ (isCalm() ? "instant" : "smooth")) {
		const [near, sight] = [this.nearest(cells), this.sight];
		if (!near) return;
		const points = cells.map((cell) => this.grid.center(cell));
		const [left, top] = [0, 1].map((axis) => {
			const [from, to] = [sight[axis], sight[axis + 2]];
			const spare = Math.min(2.5, (to - from) / 4);
			const along = points.map((point) => point[axis]).sort((a, b) => a - b);
			let [low, high] = [along[0], along[along.length - 1]];
			if (high - low > to - from - 2 * spare) low = high = near[axis];
			return clamp(0, high + spare - to, low - spare - from) * this.size;
		});
		scroller.scrollBy({ left, top, behavior });
	}
}
