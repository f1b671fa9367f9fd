// Shows a game. A canvas covers the cells in sight, however far the board is zoomed. Where cells are
// played one by one, empty elements lie over it, for the keyboard, screen readers and scripts.

const [WAVE_MS, REVEAL_MS, FADE_MS] = [220, 700, 110];
const MOST_ANIMATED = 5000;
// The elements are laid out once at this size, and then scaled.
const LAYOUT_SIZE = 40;

/** @typedef {{from: string[], to: string[], times: number[], end: number}} Wave When a change reaches each cell. */

class BoardView {
	canvas = document.createElement("canvas");
	layer = make("div", "");
	/** @type {HTMLElement[]} By cell. */
	elements = [];
	/** @type {string[]} */
	faces = [];
	/** @type {string[]} The faces that the elements name. */
	named = [];
	/** @type {Wave[]} */
	waves = [];
	/** @type {Set<number>} What the next move would flood. */
	dotted = new Set();
	/** @type {Hint | null} */
	hint = null;
	/** @type {{cell: number, face: string} | null} What a finger would do if it lifted now. */
	pressed = null;
	symbols = false;
	/** The part of the board that the canvas covers. */
	painted = [0, 0, 0, 0];
	frame = 0;

	/** @param {Game} game */
	constructor(game) {
		const { level, grid } = game;
		this.game = game;
		this.grid = grid;
		this.painter = painterFor(grid);
		this.cursor = level.start >= 0 ? level.start : grid.cells.findIndex((held) => held !== HOLE);
		this.element = make("div", "", this.canvas, this.layer);
		this.element.id = "board";
		this.layer.role = game instanceof Flood ? "img" : "grid";
		this.layer.ariaLabel = titleOf(level);
		if (!(game instanceof Flood)) this.addElements();
		for (const type of ["focusin", "focusout"]) this.layer.addEventListener(type, () => this.paintSoon());
		scroller.replaceChildren(this.element);
		scroller.onscroll = () => this.scrolled();
		this.viewport = new Viewport(this.element, grid);
	}

	addElements() {
		const { grid, layer } = this;
		const pixels = (length = 0) => `${length * LAYOUT_SIZE}px`;
		layer.style.setProperty("--room", pixels(grid.room));
		layer.style.width = pixels(grid.extent[0]);
		layer.className = grid.cells.length > 2500 ? "large" : "";
		const blank = make("div", "");
		blank.role = "gridcell";
		for (let row = 0; row < grid.rows; row++) {
			const [line, top] = [make("div", ""), grid.centerAt(row, 0)[1] - 1.5];
			line.role = "row";
			line.style.top = pixels(top);
			for (let col = 0; col < grid.cols; col++) {
				if (grid.cellIn(row, col) === HOLE) continue;
				const [element, [x, y]] = [/** @type {HTMLElement} */ (blank.cloneNode()), grid.centerAt(row, col)];
				element.style.cssText = `left:${pixels(x - grid.room / 2)};top:${pixels(y - top - grid.room / 2)}`;
				this.elements[row * grid.cols + col] = line.appendChild(element);
			}
			if (line.firstChild) layer.append(line);
		}
		this.moveCursor(this.cursor);
	}

	/** Finds the cell of a pointer, or of a script's event. @param {MouseEvent} event */
	cellOf(event) {
		const named = event.isTrusted ? HOLE : this.elements.indexOf(/** @type {HTMLElement} */ (event.target));
		if (named !== HOLE) return named;
		return this.grid.cellIn(...this.grid.placeAt(...this.viewport.pointAt(placeOf(event))));
	}

	moveCursor(cell = 0, focus = this.layer.contains(document.activeElement)) {
		if (!this.elements[cell]) return;
		const old = this.elements[this.cursor];
		this.cursor = cell;
		this.elements[cell].tabIndex = 0;
		if (focus) this.elements[cell].focus({ preventScroll: true });
		if (old !== this.elements[cell]) old.removeAttribute("tabindex");
	}

	/** Steps so many times over the cells, skipping holes. @param {Point} step */
	walk([down, right], times = 1) {
		const { grid } = this;
		let [cell, left] = [this.cursor, times];
		for (let far = 1; left && far < Math.max(grid.rows, grid.cols); far++) {
			const next = grid.beyond(this.cursor, [down * far, right * far]);
			if (next !== HOLE) [cell, left] = [next, left - 1];
		}
		this.moveCursor(cell, true);
		this.viewport.follow([cell], "instant");
	}

	/** A change spreads from `origin`, if that is a cell. @param {Game} game */
	show(game, origin = HOLE, picture = false) {
		const plain = facesOf(game, false);
		const faces = picture ? facesOf(game, true) : plain;
		this.waves = [];
		if (origin !== HOLE && faces.length <= MOST_ANIMATED && !isCalm()) {
			const wave = this.wave(this.faces, plain, origin, performance.now(), WAVE_MS);
			this.waves = picture ? [wave, this.wave(plain, faces, origin, wave.end + WAVE_MS, REVEAL_MS)] : [wave];
		}
		this.game = game;
		this.faces = faces;
		this.elements.forEach((element, cell) => {
			if (plain[cell] !== this.named[cell]) this.name(element, plain[cell]);
		});
		this.named = plain;
		this.paintSoon();
	}

	/** @param {HTMLElement} element */
	name(element, face = "") {
		const [word, count, remark] = face.split(" ");
		const { level } = this.game;
		element.ariaLabel = hasColors(level) ? say("color", { symbol: level.symbols[Number(face)] }) : (count ?? say(word));
		element.ariaInvalid = remark === "broken" ? "true" : null;
	}

	/** @param {Hint | null} hint */
	showHint(hint) {
		for (const cell of this.hint ? [this.hint.cell, ...this.hint.numbers] : []) delete this.elements[cell].dataset.hint;
		this.hint = hint;
		if (!hint) return;
		for (const cell of hint.numbers) this.elements[cell].dataset.hint = "number";
		this.elements[hint.cell].dataset.hint = hint.word === "hintMine" ? "mine" : "safe";
		this.moveCursor(hint.cell);
		this.viewport.follow([hint.cell, ...hint.numbers.slice(0, 8)]);
	}

	/** @param {string[]} from @param {string[]} to @returns {Wave} */
	wave(from, to, origin = 0, begin = 0, length = 0) {
		const { grid } = this;
		const distances = to.map((face, cell) => (face === from[cell] ? 0 : distance(grid.center(cell), grid.center(origin))));
		const farthest = Math.max(...distances, 4);
		const times = distances.map((far) => begin + (length * far) / farthest);
		return { from, to, times, end: Math.max(...times) + FADE_MS };
	}

	/** Paints again only if the view has left the canvas. */
	scrolled() {
		const { viewport, painted } = this;
		viewport.middle = viewport.pointAt(viewport.stageCenter);
		const [left, top, right, bottom] = this.clipped(viewport.sight);
		const covered = left >= painted[0] && top >= painted[1] && right <= painted[2] && bottom <= painted[3];
		this.layer.style.transform = `scale(${viewport.size / LAYOUT_SIZE})`;
		if (!covered || viewport.size * devicePixelRatio !== this.painter.size) this.paintSoon();
	}

	/** Cuts a box to the board and its margin. @param {number[]} box */
	clipped(box) {
		const margin = MARGIN / this.viewport.size;
		return box.map((side, at) => clamp(side, -margin, this.grid.extent[at % 2] + margin));
	}

	paintSoon() {
		this.frame ||= requestAnimationFrame(() => {
			this.frame = 0;
			if (this.element.isConnected) this.paint();
		});
	}

	/** Lays the canvas over the cells in sight, and a little more that is ready for a scroll. */
	preparePen() {
		const { viewport, canvas } = this;
		const size = viewport.size * devicePixelRatio;
		if (size !== this.painter.size) this.painter = painterFor(this.grid, size);
		const spare = 120 / viewport.size;
		this.painted = this.clipped(viewport.sight.map((side, at) => side + (at < 2 ? -spare : spare)));
		const [left, top, right, bottom] = this.painted.map((side) => Math.round(side * size));
		const css = (pixels = 0, more = 0) => `${pixels / devicePixelRatio + more}px`;
		canvas.style.cssText = `left:${css(left, MARGIN)};top:${css(top, MARGIN)};width:${css(right - left)};height:${css(bottom - top)}`;
		const pen = penFor(canvas, right - left, bottom - top);
		pen.translate(-left, -top);
		this.painter.pen = pen;
		return pen;
	}

	paint() {
		const [pen, now] = [this.preparePen(), performance.now()];
		const { painter, game, pressed, hint } = this;
		const cells = this.grid.within(...this.painted);
		this.waves = this.waves.filter(({ end }) => end > now);
		const [wave] = this.waves;
		const faces = wave ? wave.to.map((face, cell) => (wave.times[cell] > now ? wave.from[cell] : face)) : [...this.faces];
		if (hint && hint.word !== "hintUnflag") faces[hint.cell] = hint.word === "hintMine" ? "known" : "proven";
		if (pressed) faces[pressed.cell] = pressed.face;
		painter.paint(cells, faces);
		if (painter instanceof ColorPainter) {
			const flooded = game instanceof Flood && this.faces === this.named ? game : null;
			if (flooded) painter.outline(cells, flooded);
			for (const cell of cells) {
				const [labeled, dotted] = [this.symbols && !flooded?.flooded[cell], this.dotted.has(cell)];
				if (labeled || dotted) painter.mark(cell, Number(faces[cell]), labeled, dotted);
			}
		} else if (wave) {
			// What a cell was fades away over what it is.
			for (const cell of cells.filter((each) => wave.from[each] !== faces[each])) {
				pen.globalAlpha = clamp(1 - (now - wave.times[cell]) / FADE_MS);
				painter.cell(cell, wave.from[cell]);
			}
			pen.globalAlpha = 1;
		}
		if (this.layer.querySelector(":focus-visible")) painter.ring(this.cursor, "text");
		for (const cell of hint?.numbers ?? []) painter.ring(cell, "gold");
		if (hint) painter.ring(hint.cell, hint.word === "hintMine" ? "alarm" : "safe");
		if (wave) this.paintSoon();
	}
}
