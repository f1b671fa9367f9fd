// The first screen: the pack's title and its levels. A thumbnail is drawn when it comes into sight.

const THUMBNAIL_PIXELS = 360;

/** @param {Progress} progress */
function isUnderWay({ attempt }) {
	return attempt.played > 0 && !attempt.stars;
}

/** Draws the game under way, or else the board as it begins; once it is won, its picture. @param {Level} level */
function thumbnail(level) {
	const [grid, progress] = [new Grid(level), progressOf(level)];
	const underWay = isUnderWay(progress);
	const size = THUMBNAIL_PIXELS / Math.max(...grid.extent);
	const canvas = document.createElement("canvas");
	const pen = penFor(canvas, Math.ceil(grid.extent[0] * size), Math.ceil(grid.extent[1] * size));
	const game = gameOf(grid, underWay ? progress.attempt : attemptOf());
	Object.assign(painterFor(grid, size, 2), { pen }).paint(grid.within(), facesOf(game, !underWay && progress.stars > 0));
	return canvas;
}

/** @type {WeakMap<Element, Level>} */
const pictured = new WeakMap();
const inSight = new IntersectionObserver(
	(entries) => {
		for (const { target, isIntersecting } of entries) {
			const level = pictured.get(target);
			// A long pack's canvases would fill a phone's memory if they were kept.
			target.replaceChildren(...(level && isIntersecting ? [thumbnail(level)] : []));
		}
	},
	{ root: byId("cover"), rootMargin: "600px" },
);

/** A frame's own address may be its host's, so a link's is not followed. @param {HTMLElement} link @param {Level} level */
function leadTo(link, level) {
	link.setAttribute("href", `#${level.number}`);
	link.onclick = (event) => {
		if (event.ctrlKey || event.metaKey) return;
		event.preventDefault();
		shield.raise();
		go(level);
	};
}

/** @param {Level} level */
function summaryOf(level) {
	if (hasColors(level)) return parOf(level);
	return level.game === "pencil" ? say("pencil") : say("mines", { n: level.cells.split(`${MINE}`).length - 1 });
}

/** @param {Level} level @param {Progress} progress */
function card(level, progress) {
	const picture = make("div", "picture");
	pictured.set(picture, level);
	inSight.observe(picture);
	const name = make("b", "", make("bdi", "", titleOf(level)));
	if (level.title) name.prepend(make("span", "", String(level.number)));
	const link = make("a", "card", picture, name, make("small", "", summaryOf(level)), starRow(progress.stars));
	if (isUnderWay(progress)) link.append(make("span", "badge", say("underWay")));
	Object.assign(link, { id: `card-${level.number}`, title: level.title });
	leadTo(link, level);
	return make("li", "", link);
}

/** Finds the place of the latest game under way, or else of the first level with the fewest stars. @param {Progress[]} all */
function placeToContinue(all) {
	const [latest] = all.filter(isUnderWay).sort((a, b) => b.changed - a.changed);
	const stars = all.map((progress) => progress.stars);
	return latest ? all.indexOf(latest) : stars.indexOf(Math.min(...stars));
}

function showCover() {
	const { levels, title, author, about } = PACK;
	const all = levels.map(progressOf);
	const solved = all.filter(({ stars }) => stars).length;
	document.title = title;
	write("pack-title", title);
	write("author", author && say("by", { author }));
	write("about", about);
	write("solved", say("solved", { n: solved, total: levels.length }));
	Object.assign(byId("meter"), { max: levels.length, value: solved });
	write("total", `${all.reduce((sum, { stars }) => sum + stars, 0)} / ${3 * levels.length}`);
	write("continue", say(all.some(isUnderWay) || (solved && solved < levels.length) ? "continue" : "play"));
	leadTo(byId("continue"), levels[placeToContinue(all)]);
	write("footer", `${say(store.unsaved.size ? "unsaved" : "saved")} ${say("madeWith")}`);
	inSight.disconnect();
	const cards = document.createDocumentFragment();
	levels.forEach((level, at) => {
		cards.append(card(level, all[at]));
	});
	byId("levels").replaceChildren(cards);
}
