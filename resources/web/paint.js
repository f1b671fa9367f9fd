// Paints cells on a canvas, for the board and for thumbnails. A face says how a cell looks: in
// Flood-it it is the number of a color, and in Minesweeper words such as "flag" or "open 3 broken".

const [INK, PAPER] = ["#16171c", "#ffffff"];
const FONT = "ui-rounded, system-ui, sans-serif";

/** @typedef {CanvasRenderingContext2D} Pen */

/** Chooses black or white, whichever reads better. */
function inkOn(color = "") {
	const [r, g, b] = [1, 3, 5].map((at) => (parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2);
	return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.2 ? INK : PAPER;
}

function shortened(symbol = "") {
	return [...symbol].slice(0, 3).join("");
}

/** @param {HTMLCanvasElement} canvas */
function penFor(canvas, width = 0, height = 0) {
	Object.assign(canvas, { width, height });
	const pen = /** @type {Pen} */ (canvas.getContext("2d"));
	return Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
}

function disk(x = 0, y = 0, radius = 0) {
	const path = new Path2D();
	path.arc(x, y, radius, 0, 2 * Math.PI);
	return path;
}

/** Fills a path, or strokes it so wide. @param {Pen} pen @param {Path2D | string} path */
function draw(pen, path, color = "", width = 0) {
	pen.fillStyle = pen.strokeStyle = color;
	pen.lineWidth = width;
	pen[width ? "stroke" : "fill"](typeof path === "string" ? new Path2D(path) : path);
}

/** Draws a slab that is lit from above: its front side, its lit edge, and its face. @param {Pen} pen @param {Path2D} path */
function slab(pen, path, color = "", thickness = 0) {
	pen.save();
	draw(pen, path, color);
	draw(pen, path, "#0b0d245c");
	for (const [down, gloss] of /** @type {const} */ ([[-thickness, "#fff6"], [thickness / 4, ""]])) {
		pen.clip(path);
		pen.translate(0, down);
		draw(pen, path, color);
		if (gloss) draw(pen, path, gloss);
	}
	pen.restore();
}

/** Joins clockwise edges into shapes with round corners, `inset` within them. @param {Point[][]} edges */
function shapeOf(edges, inset = 0, radius = 0) {
	const path = new Path2D();
	/** @type {Map<string, Point[][]>} */
	const leaving = new Map();
	for (const edge of edges) leaving.set(`${edge[0]}`, [...(leaving.get(`${edge[0]}`) ?? []), edge]);
	const heading = (/** @type {Point[]} */ [from, to]) => Math.atan2(to[1] - from[1], to[0] - from[0]);
	const left = new Set(edges);
	for (const first of left) {
		for (let edge = first; left.delete(edge); ) {
			const before = heading(edge);
			const turn = (/** @type {Point[]} */ next) => ((heading(next) - before + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
			// Where two shapes meet at a corner, the sharpest turn keeps them apart.
			const [next] = (leaving.get(`${edge[1]}`) ?? [first]).sort((a, b) => turn(b) - turn(a));
			const [half, after] = [turn(next) / 2, heading(next)];
			const x = edge[1][0] - (inset * Math.sin(before + half)) / Math.cos(half);
			const y = edge[1][1] + (inset * Math.cos(before + half)) / Math.cos(half);
			path[edge === first ? "moveTo" : "lineTo"](x - radius * Math.cos(before), y - radius * Math.sin(before));
			path.quadraticCurveTo(x, y, x + radius * Math.cos(after), y + radius * Math.sin(after));
			edge = next;
		}
		path.closePath();
	}
	return path;
}

/** Says how each cell looks. With `picture`, a won board shows what its author drew. @param {Game} game */
function facesOf(game, picture = game.state === "won") {
	const { grid, state, level } = game;
	/** @type {(cell: number) => string | number} */
	let faceOf = (cell) => (picture ? grid : game).cells[cell];
	if (game instanceof Flood && !picture) faceOf = (cell) => (game.flooded[cell] ? game.color : game.cells[cell]);
	if (game instanceof Mines) {
		const paper = game instanceof Pencil;
		// The other mines stay hidden after a loss, since the game can go on.
		const misled = state === "lost" && game.seen[game.touched[0]] === OPENED ? game.around(game.touched[0]) : [];
		faceOf = (cell) => {
			const [seen, mine] = [game.seen[cell], game.cells[cell] === MINE];
			if (picture) return (paper && game.flags ? seen === FLAGGED : mine) ? "picture" : "open";
			if (seen === OPENED) {
				const count = `open ${game.counts[cell]}`;
				if ((paper || game.flags) && game.broken(cell)) return `${count} broken`;
				return paper && !game.beside(cell).length ? `${count} done` : count;
			}
			if (seen === HIT) return "mine";
			if (seen === FLAGGED) return !mine && misled.includes(cell) ? "wrong" : "flag";
			if (state === "won") return paper ? "safe" : "flag";
			if (seen === CALLED_SAFE) return "safe";
			return cell === level.start ? "start" : "covered";
		};
	}
	return Array.from(grid.cells, (held, cell) => (held === HOLE ? "" : String(faceOf(cell))));
}

class Painter {
	/** @type {Map<string, HTMLCanvasElement>} */
	sprites = new Map();
	theme = getComputedStyle(document.body);
	pen = penFor(document.createElement("canvas"));

	/** Lengths are in the screen's pixels. @param {Grid} grid */
	constructor(grid, size = 0, hair = Math.round(devicePixelRatio) || 1) {
		this.grid = grid;
		this.size = size;
		this.hair = hair;
		/** How wide a mark on a cell can be. */
		this.room = grid.room * size;
		this.gap = this.room / 30;
	}

	color(name = "") {
		return this.theme.getPropertyValue(`--${name}`);
	}

	/** Gives whole pixels, which keeps edges crisp. @param {Point} offset @returns {Point} */
	place(cell = 0, offset = [0, 0]) {
		const [x, y] = this.grid.center(cell);
		return [Math.round((x + offset[0]) * this.size + 0.01), Math.round((y + offset[1]) * this.size + 0.01)];
	}

	/** Makes the shape of a cell around (0, 0). */
	tile(cell = 0, inset = this.gap) {
		const corners = this.grid.form(cell).corners.map(([x, y]) => /** @type {Point} */ ([x * this.size, y * this.size]));
		return shapeOf(edgesOf(corners), inset, this.room / 6);
	}

	/** Copies a small picture onto a cell. Each is made once, around (0, 0). @param {(pen: Pen) => void} create */
	stamp(cell = 0, look = "", create = () => {}) {
		const [half, name] = [Math.ceil(this.size * 1.1), `${this.grid.form(cell).center} ${look}`];
		const sprite = this.sprites.get(name) ?? document.createElement("canvas");
		if (!this.sprites.has(name)) {
			const pen = penFor(sprite, 2 * half, 2 * half);
			pen.translate(half, half);
			create(pen);
			this.sprites.set(name, sprite);
		}
		const [x, y] = this.place(cell);
		this.pen.drawImage(sprite, x - half, y - half);
	}

	/** Outlines a cell, for a hint or the cursor. */
	ring(cell = 0, color = "") {
		this.stamp(cell, `${color} ring`, (pen) => {
			const width = Math.max(this.room / 13, 1.5 * this.hair);
			draw(pen, this.tile(cell, width), this.color("panel"), width * 2);
			draw(pen, this.tile(cell, width), this.color(color), width * 1.2);
		});
	}
}

class ColorPainter extends Painter {
	/** Finds the edges around some cells, and the lines between them. @param {number[]} cells */
	bounds(cells) {
		const [inside, seams] = [new Set(cells), new Path2D()];
		const edges = cells.flatMap((cell) => {
			const { corners, sides } = this.grid.form(cell);
			return edgesOf(corners.map((corner) => this.place(cell, corner))).filter(([from, to], edge) => {
				const other = this.grid.beyond(cell, sides[edge]);
				if (!inside.has(other)) return true;
				if (other > cell) seams.moveTo(...from);
				if (other > cell) seams.lineTo(...to);
				return false;
			});
		});
		return { seams, shape: shapeOf(edges, this.gap, this.room / 6) };
	}

	/** Paints each area as one shape. @param {number[]} cells @param {string[]} faces */
	paint(cells, faces) {
		const { pen, size, hair, grid } = this;
		for (const face of new Set(cells.map((cell) => faces[cell]))) {
			const [own, color] = [cells.filter((cell) => faces[cell] === face), grid.level.palette[Number(face)]];
			if (size >= 7 * hair) {
				const { shape, seams } = this.bounds(own);
				slab(pen, shape, color, Math.min(size / 12, 4 * hair));
				draw(pen, seams, "#0000000f", hair);
				continue;
			}
			// Cells this small are many, and their shape cannot be seen.
			const [width, height] = [(size * grid.extent[0]) / grid.cols, (size * grid.extent[1]) / grid.rows];
			pen.fillStyle = color;
			for (const cell of own) {
				const corner = [(cell % grid.cols) * width, Math.floor(cell / grid.cols) * height].map(Math.floor);
				pen.fillRect(corner[0], corner[1], Math.ceil(width), Math.ceil(height));
			}
		}
	}

	/** Outlines the flood, and rings its start. @param {number[]} cells @param {Flood} game */
	outline(cells, { flooded, color, level }) {
		const { pen, hair, size } = this;
		if (size >= 4 * hair) {
			const { shape } = this.bounds(cells.filter((cell) => flooded[cell]));
			if (size >= 10 * hair) draw(pen, shape, INK, 3.5 * hair);
			draw(pen, shape, PAPER, 1.5 * hair);
		}
		const ring = disk(...this.place(level.start), Math.max(this.room * 0.27, 4 * hair));
		draw(pen, ring, inkOn(level.palette[color]), Math.max(size / 14, 1.5 * hair));
	}

	mark(cell = 0, color = 0, labeled = false, dotted = false) {
		this.stamp(cell, `${color} ${labeled} ${dotted}`, (pen) => {
			const { room, hair, grid } = this;
			const [label, ink] = [shortened(grid.level.symbols[color]), inkOn(grid.level.palette[color])];
			// Small cells give their symbol nearly all their room.
			const height = clamp(10 * hair, room * 0.52, room * 0.9);
			pen.fillStyle = ink;
			pen.font = `bold ${height * (label.length > 1 ? 0.72 : 1)}px ${FONT}`;
			if (labeled) pen.fillText(label, 0, 0, room * 0.9);
			const shift = labeled ? room * 0.3 : 0;
			if (dotted) draw(pen, disk(shift, -shift, Math.max(room / (labeled ? 12 : 8), 1.4 * hair)), ink);
		});
	}
}

const [CROSS, CHECK] = ["M-16-16 16 16M16-16-16 16", "M-20 2-6 17 21-15"];
const [SPIKES, CLOTH] = ["M0-34V34M-34 0H34M-23-23 23 23M23-23-23 23", "M-10-31 30-13-10 6z"];
/** @type {Record<string, [Path2D | string, string, number?][]>} Paths in hundredths of a cell, with colors and widths. */
const MARKS = {
	flag: [["M-26 29h36", "shadow", 9], ["M-14-30V26m-8 1h16", "text", 7], [CLOTH, "white", 8], [CLOTH, "alarm", 3], [CLOTH, "alarm"]],
	mine: [[SPIKES, "steel", 9], [disk(0, 0, 26), "steel"], [disk(-4, -5, 17), "gloss"], [disk(-9, -11, 5), "white"]],
	start: [[CROSS, "panel", 19], [CROSS, "safe", 11]],
	wrong: [[CLOTH, "shadow"], [CROSS, "panel", 19], [CROSS, "alarm", 11]],
	safe: [[disk(0, 0, 11), "safe"]],
	proven: [[CHECK, "panel", 19], [CHECK, "safe", 11]],
};

class MinePainter extends Painter {
	/** Paints the ground first, so that tiles cast their shadows on it. @param {number[]} cells @param {string[]} faces */
	paint(cells, faces) {
		for (const low of [true, false]) {
			for (const cell of cells) if (/^(open|mine|safe)/.test(faces[cell]) === low) this.cell(cell, faces[cell]);
		}
	}

	cell(cell = 0, face = "") {
		this.stamp(cell, face, (pen) => {
			const [word, count, remark] = face.split(" ");
			const { room, hair, grid } = this;
			if (/open|mine|safe/.test(word)) {
				draw(pen, this.tile(cell, hair / 2), this.color("hover"), hair);
				draw(pen, this.tile(cell, hair / 2), this.color(word === "mine" || remark === "broken" ? "alarm" : "ground"));
			} else {
				Object.assign(pen, { shadowColor: this.color("shadow"), shadowBlur: room / 7, shadowOffsetY: room / 14 });
				draw(pen, this.tile(cell, this.gap + 1), INK);
				pen.shadowColor = "transparent";
				slab(pen, this.tile(cell), this.color(word === "picture" ? word : grid.level.game), room / 8);
				pen.translate(0, -room / 18);
			}
			pen.scale(room / 100, room / 100);
			for (const [path, color, width] of MARKS[word === "known" ? "mine" : word] ?? []) draw(pen, path, this.color(color), width);
			if (!count || (count === "0" && grid.level.game !== "pencil")) return;
			pen.font = `800 ${count.length > 1 ? 54 : 66}px ${FONT}`;
			pen.fillStyle = this.color(remark === "broken" ? "white" : `n${count}`);
			pen.globalAlpha = remark === "done" ? 0.45 : 1;
			pen.fillText(count, 0, 5);
		});
	}
}

/** @param {Grid} grid @param {number} [hair] */
function painterFor(grid, size = 0, hair) {
	return new (hasColors(grid.level) ? ColorPainter : MinePainter)(grid, size, hair);
}
