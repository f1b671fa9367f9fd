// One level in play: its game, its replay and its hint, and what each input does to them.

const REPLAY_MS = 700;
// A game that begins sooner than this after the solution was shown had its help.
const MEMORY_MS = 24 * 3600 * 1000;
const MOST_SET_ASIDE = 5;
// The least cell sizes at which symbols and dots can be seen, and at which a finger can aim.
const [SYMBOL_SIZE, DOT_SIZE, FINGER_SIZE] = [11, 6, 10];

class Session {
	/** @type {Flood | FreeFlood | null} The solution so far as it is shown. The player's game waits. */
	replay = null;
	replayTimer = 0;
	hovered = HOLE;

	/** @param {Level} level */
	constructor(level) {
		const saved = store.get(viewKey(level));
		this.level = level;
		this.grid = new Grid(level);
		this.progress = progressOf(level);
		this.game = gameOf(this.grid, this.attempt);
		this.seconds = Number(saved.seconds ?? this.attempt.seconds) || 0;
		this.flagMode = saved.flagMode === true;
		/** Those on the board, and the one to end in. */
		this.colors = [...(level.palette ?? []).keys()].filter((c) => c === level.target || this.grid.cells.includes(c));
		/** @type {number} What Free Flood-it paints with. */
		this.color = this.colors.includes(saved.color) ? saved.color : (level.target ?? this.colors[0]);
		this.view = new BoardView(this.game);
		this.panel = new Panel(this);
		const { viewport } = this.view;
		viewport.chosen = Number(saved.size) || 0;
		// A level can be solved as it stands.
		if (this.game.state === "won" && !this.attempt.stars) this.save();
		this.show();
		viewport.fit(saved.middle?.length === 2 ? saved.middle : this.grid.center(this.game.touched[0] ?? this.view.cursor));
		this.gestures = new Gestures(this);
		this.clock = setInterval(() => this.tick(), 1000);
	}

	close() {
		this.saveView();
		this.gestures.release();
		clearInterval(this.clock);
		clearInterval(this.replayTimer);
	}

	get attempt() {
		return this.progress.attempt;
	}

	get copied() {
		const { watched, attempt } = this.progress;
		return watched > (attempt.began || Date.now()) - MEMORY_MS;
	}

	/** The stars that this game has earned, or still can. */
	get stars() {
		const { level, game, attempt } = this;
		if (attempt.stars) return attempt.stars;
		if (!hasColors(level)) return Math.max(3 - attempt.slips.length, 1);
		return this.copied ? 1 : starsFor(level, game.played + Number(game.state !== "won"));
	}

	tick() {
		if (document.hidden || this.game.state !== "playing" || !this.game.played) return;
		this.seconds++;
		this.panel.showClock();
		this.saveView();
	}

	saveView() {
		const { seconds, flagMode, color } = this;
		const { chosen, middle } = this.view.viewport;
		if (!this.catchUp()) store.update(viewKey(this.level), { seconds, flagMode, color, size: chosen, middle });
	}

	/** Takes over a game that another tab has played on, and tells whether there was one. */
	catchUp() {
		const latest = progressOf(this.level);
		if (latest.changed <= this.progress.changed) return false;
		this.progress = latest;
		this.seconds = Number(store.get(viewKey(this.level)).seconds) || 0;
		this.game = gameOf(this.grid, this.attempt);
		this.view.showHint(null);
		this.show();
		return true;
	}

	save() {
		const { game, attempt, progress, level } = this;
		attempt.played = game.played;
		attempt.stars = 0;
		if (game instanceof Mines) attempt.slips = [...new Set([...attempt.slips, ...game.hit])];
		if (game.state === "won") {
			attempt.stars = this.stars;
			progress.stars = Math.max(progress.stars, attempt.stars);
			if (hasColors(level) && !this.copied) progress.best = Math.min(progress.best ?? Infinity, game.played);
		}
		keep(level, progress);
	}

	/** Keeps and shows a game that has changed. */
	changed(origin = HOLE) {
		const { game, view } = this;
		view.showHint(null);
		this.save();
		this.show(origin);
		if (game.state === "won") view.viewport.zoom(0, view.viewport.middle);
		// A tap that ends the game brings a new button, which the next tap of a series must not press.
		if (game.state !== "playing") shield.raise();
		this.saveView();
	}

	play(move = 0, origin = this.level.start) {
		if (this.replay || this.catchUp()) return;
		const { game, attempt } = this;
		const before = game.played;
		if (!game.play(move)) return;
		attempt.began ||= Date.now();
		attempt.moves.splice(before, Infinity, move);
		this.changed(origin);
		// Where cells are aimed at, the board stays still under the finger.
		if (game instanceof Flood) this.view.viewport.follow(game.touched);
	}

	/** Plays a cell as a left click does, or with `other` as a hold does. */
	tap(cell = 0, other = false) {
		const { game } = this;
		if (cell === HOLE) return;
		this.view.moveCursor(cell);
		if (game instanceof Mines) this.play(2 * cell + Number(this.wouldFlag(game, cell, other)), cell);
		else if (game instanceof FreeFlood) this.play(cell * MOST_COLORS + this.color, cell);
		else if (!game.flooded[cell]) this.play(game.cells[cell]);
	}

	/** A number is always chorded, and a tap always opens the start. @param {Mines} game */
	wouldFlag({ seen }, cell = 0, other = false) {
		const atStart = cell === this.level.start && seen[cell] === COVERED && !other;
		return this.flagMode !== other && seen[cell] !== OPENED && !atStart;
	}

	touch(cell = 0, held = false) {
		const { viewport } = this.view;
		const tooSmall = viewport.aimed && viewport.size < FINGER_SIZE && cell !== HOLE;
		if (tooSmall) viewport.zoom(ROOMY, this.grid.center(cell));
		else if (!held || this.faceAfterHold(cell)) this.tap(cell, held);
	}

	/** Says how a held cell looks until the finger lifts; empty if a hold does nothing there. */
	faceAfterHold(cell = 0) {
		const { game } = this;
		if (!(game instanceof Mines) || game.state !== "playing" || cell === HOLE || game.seen[cell] === OPENED) return "";
		if (!this.flagMode) return game.seen[cell] === FLAGGED ? "covered" : "flag";
		if (game instanceof Pencil) return game.seen[cell] === CALLED_SAFE ? "covered" : "safe";
		return game.seen[cell] === COVERED ? "open" : "";
	}

	flag(cell = 0) {
		if (!(this.game instanceof Mines) || cell === HOLE) return;
		this.view.moveCursor(cell);
		this.play(2 * cell + 1, cell);
	}

	chord(cell = 0) {
		if (this.game instanceof Mines && this.game.seen[cell] === OPENED) this.tap(cell);
	}

	/** Plays a color, or in Free Flood-it chooses it. */
	pick(color = 0) {
		if (!this.colors.includes(color)) return;
		this.color = color;
		if (this.game instanceof Flood) this.play(color);
		else this.show();
	}

	/** Dots what a click on this cell or color would change. */
	hover(cell = HOLE, color = HOLE) {
		const { game, view } = this;
		if (game instanceof Mines || this.replay) return;
		let move = cell === HOLE ? HOLE : cell * MOST_COLORS + this.color;
		if (game instanceof Flood) move = cell === HOLE || game.flooded[cell] ? color : game.cells[cell];
		if (move === this.hovered) return;
		this.hovered = move;
		view.dotted = new Set(game.state === "playing" ? game.gain(move) : []);
		view.paintSoon();
	}

	/** Undoes or redoes a move. Before the first move, Undo takes a restart back. */
	step(by = 0) {
		const { progress, attempt, game } = this;
		const earlier = game.played + by < 0 && progress.earlier.pop();
		if (earlier) {
			progress.attempt = { ...earlier, slips: [...earlier.slips, ...attempt.slips] };
			this.seconds = earlier.seconds;
		} else {
			attempt.played = clamp(game.played + by, 0, attempt.moves.length);
		}
		this.resume();
		this.view.viewport.follow((by < 0 && !earlier ? game : this.game).touched);
	}

	restart() {
		const { progress, level, view } = this;
		progress.earlier = [...progress.earlier, { ...progress.attempt, seconds: this.seconds }].slice(-MOST_SET_ASIDE);
		progress.attempt = attemptOf();
		this.seconds = view.viewport.chosen = 0;
		this.flagMode = false;
		this.resume();
		view.viewport.fit(level.start < 0 ? undefined : this.grid.center(level.start));
	}

	resume(lifted = this.attempt.lifted) {
		this.attempt.lifted = lifted;
		this.game = gameOf(this.grid, this.attempt);
		this.changed();
	}

	hint() {
		if (!(this.game instanceof Mines)) return;
		const hint = hintFor(this.game);
		// The cross shows the start anyway.
		if (hint && hint.reason !== "byStart") this.attempt.slips.push(hint.cell);
		this.save();
		this.view.showHint(hint);
		this.show();
		if (!hint) write("message", say("noHint"));
	}

	/** @param {number | null} step Of the solution, or null to go back to the game. */
	watch(step, running = false) {
		const { level, view, replay } = this;
		const solution = level.solution ?? [];
		clearInterval(this.replayTimer);
		this.replayTimer = 0;
		if (!replay) {
			this.progress.watched = Date.now();
			keep(level, this.progress);
		}
		let origin = HOLE;
		if (step === null) {
			this.replay = null;
		} else if (replay?.played === step - 1 && replay.play(solution[step - 1])) {
			origin = replay instanceof Flood ? level.start : replay.touched[0];
		} else {
			const moves = solution.slice(0, Math.max(step, 0));
			this.replay = /** @type {Flood | FreeFlood} */ (gameAfter(this.grid, moves));
		}
		if (step !== null && running && step < solution.length) {
			this.replayTimer = setInterval(() => this.watch(step + 1, true), REPLAY_MS);
		}
		this.show(origin);
		view.viewport.follow(this.replay ? [...view.dotted] : this.game.touched);
	}

	/** The solution's next move, while it is shown. */
	get nextMove() {
		return (this.replay && this.level.solution?.[this.replay.played]) ?? HOLE;
	}

	show(origin = HOLE) {
		const { view, replay, game, level } = this;
		const { viewport } = view;
		view.symbols = hasColors(level) && store.get("settings").symbols === true;
		view.dotted = new Set(replay?.gain(this.nextMove));
		this.hovered = HOLE;
		view.show(replay ?? game, origin, !replay && game.state === "won");
		this.panel.show();
		const legible = view.symbols ? SYMBOL_SIZE : replay ? DOT_SIZE : 0;
		if (legible === viewport.legible) return;
		viewport.legible = legible;
		viewport.fit(viewport.focus((replay ?? game).touched));
	}
}
