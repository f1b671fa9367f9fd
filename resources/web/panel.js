// Tells of the level in play: its counts, its stars, its colors and what to do next.

class Panel {
	/** @param {Session} session */
	constructor(session) {
		const { level, colors } = session;
		this.session = session;
		byId("play").className = hasColors(level) ? "colored" : "numbered";
		write("place", `${level.number} \u00b7 ${PACK.title}`);
		write("title", titleOf(level));
		document.title = `${titleOf(level)} \u00b7 ${PACK.title}`;
		write("note", level.note);
		write("teaser", level.note);
		write("rules", `${say(`${level.game}Rules`)} ${level.solution ? say("solutionCosts") : ""}`);
		write("keys", say(`${level.game === "pencil" ? "mines" : level.game}Keys`));
		byId("par").className = level.best === level.least ? "badge good" : "badge";
		byId("solution").hidden = !level.solution;
		byId("hint").hidden = !level.hints;
		this.swatches = colors.map((color) => {
			const swatch = this.chip(color, "button");
			swatch.dataset.color = String(color);
			swatch.onclick = () => session.pick(color);
			return swatch;
		});
		byId("colors").replaceChildren(...this.swatches);
		byId("colors").className = colors.length > 16 ? "most" : colors.length > 6 ? "many" : "";
		const { target = null } = level;
		byId("target").replaceChildren(...(target === null ? [] : [say("target"), this.chip(target)]));
		this.unfold(false);
	}

	/** Opens or closes the note and the rules, where the screen has no room for them. */
	unfold(open = false) {
		byId("help").ariaExpanded = String(open);
		byId("sheet").className = open ? "open" : "";
	}

	chip(color = 0, tag = "span") {
		const { palette, symbols } = this.session.level;
		const chip = make(tag, "chip", shortened(symbols[color]));
		chip.title = chip.ariaLabel = say("color", { symbol: symbols[color] });
		Object.assign(chip.style, { background: palette[color], color: inkOn(palette[color]) });
		return chip;
	}

	/** Chooses the one button beside the message. @returns {[string, () => void] | null} */
	onward() {
		const { session } = this;
		const { level, game } = session;
		if (session.replay) return ["backToGame", () => session.watch(null)];
		if (game.state === "playing") return null;
		if (game.state === "won") return neighbor(1, level) ? ["next", () => go(neighbor(1, level))] : ["back", () => go()];
		return game.limit < level.best ? ["playOn", () => session.resume(true)] : ["tryAgain", () => session.restart()];
	}

	message() {
		const { level, game, replay, view, copied, attempt, progress, flagMode } = this.session;
		const proven = level.best === level.least;
		const tooTight = game.limit < level.least;
		if (replay) return say(proven ? "replayPar" : "replayBest");
		if (game.state === "won") {
			if (game instanceof Mines) return say(attempt.slips.length ? "helpedWon" : "cleanWon");
			if (copied && attempt.stars === 1) return say("copiedWon");
			const over = game.played - level.best;
			return say(!proven ? "floodWon" : over ? "overPar" : "inPar", { n: over });
		}
		if (tooTight) return say("tooTight");
		if (game.state === "lost") return say(game instanceof Mines ? "minesLost" : "floodLost");
		if (view.hint) return `${say(view.hint.word)} ${say(view.hint.reason)}`;
		const restarted = !attempt.moves.length && progress.earlier.length ? ` ${say("restarted")}` : "";
		if (!(game instanceof Mines)) return say(`${level.game}Help`) + restarted;
		if (!flagMode && game.seen[level.start] === COVERED) return say("startHelp") + restarted;
		if (view.faces.some((face) => face.endsWith("broken"))) return say("broken");
		if (game.flags > game.total) return say("tooManyFlags");
		if (game instanceof Pencil && !view.faces.includes("covered")) return say("tooFewFlags");
		const touch = matchMedia("(pointer: coarse)").matches;
		return say(`${level.game}${touch ? "Touch" : "Mouse"}${flagMode ? "Flags" : ""}`);
	}

	/** Says what each star takes. */
	goals() {
		const { level, progress } = this.session;
		if (!hasColors(level)) return [say(`${level.game}Stars${level.hints ? "" : "Alone"}`)];
		const goal = (stars = 0, text = "") => make("span", "", starRow(stars, stars), " ", text);
		const goals = [...new Set(level.goals)].map((n, at) => goal(3 - at, say("within", { n })));
		if (level.solution) goals.push(goal(1, say("withSolution")));
		if (progress.best !== null) goals.push(make("span", "", `${say("yourBest")} ${progress.best}`));
		return goals;
	}

	showClock() {
		const { seconds, level } = this.session;
		write("clock", level.game === "mines" ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "");
	}

	showColors() {
		const { game, colors, color } = this.session;
		this.swatches.forEach((swatch, at) => {
			const idle = game.state !== "playing" || (game instanceof Flood && !game.shore[colors[at]].size);
			swatch.ariaDisabled = String(idle);
			if (game instanceof FreeFlood) swatch.ariaPressed = String(colors[at] === color);
		});
	}

	showReplay() {
		const { level, replay, replayTimer, nextMove } = this.session;
		byId("colors").hidden = replay !== null;
		byId("replay").hidden = replay === null;
		if (!replay) return;
		Object.assign(byId("step"), { max: level.best, value: replay.played });
		byId("run-icon").setAttribute("d", replayTimer ? "M8 6h2v12H8zm6 0h2v12h-2z" : "M8 6v12l10-6z");
		byId("coming").replaceChildren(nextMove === HOLE ? "" : this.chip(nextMove % MOST_COLORS));
	}

	count() {
		const { game, replay, level } = this.session;
		if (replay) return say("step", { step: replay.played, total: level.best });
		if (game instanceof Mines) return say("minesLeft", { n: game.state === "won" ? 0 : game.total - game.flags });
		return say("moves", { n: game.played });
	}

	show() {
		const { game, replay, view, attempt, progress, flagMode, stars } = this.session;
		const { state, played, limit } = game;
		document.body.dataset.state = state;
		write("count", this.count());
		write("par", hasColors(game.level) && !replay ? parOf(game.level) : "");
		write("limit", limit === Infinity || replay ? "" : say("limit", { n: limit }));
		byId("limit").className = state === "lost" ? "badge bad" : "badge";
		this.showClock();
		this.showColors();
		this.showReplay();
		byId("stake").replaceChildren(starRow(stars));
		byId("goals").replaceChildren(...this.goals());
		byId("outcome").className = replay ? "replay" : view.hint ? "hinted" : state;
		write("message", this.message());
		byId("earned").replaceChildren(state === "won" && !replay ? starRow(stars) : "");
		const [word, action] = this.onward() ?? [];
		Object.assign(byId("onward"), { hidden: !word, textContent: word && say(word), onclick: () => this.session.catchUp() || action?.() });
		for (const [id, on] of Object.entries({ flagMode, symbols: view.symbols, solution: replay !== null })) {
			byId(id).ariaPressed = String(on);
		}
		enable("undo", !replay && played + progress.earlier.length > 0);
		enable("redo", !replay && played < attempt.moves.length && state === "playing");
		enable("restart", !replay && played + attempt.slips.length > 0);
		enable("hint", state === "playing");
	}
}
