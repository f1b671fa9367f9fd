// Turns fingers and the mouse into moves, scrolling and zoom. A finger plays only when it lifts, and
// only if it was alone and stayed in its place, so no gesture that moves the view ever plays.

const HOLD_MS = 350;
// How far a finger may stray, in pixels.
const SLOP = 8;
// A flick slows by this factor each millisecond, and ends below this many pixels a millisecond.
const [FRICTION, RESTING] = [0.996, 0.03];

class Gestures {
	/** @type {Map<number, Point>} */
	fingers = new Map();
	/** @type {{cell: number, held: boolean} | null} The tap or hold that may still come of this touch. */
	press = null;
	/** @type {{place: Point, point: Point, span: number, size: number} | null} Taken as a finger comes or goes. */
	grip = null;
	/** @type {{place: Point, time: number}[]} */
	trail = [];
	timer = 0;
	gliding = 0;
	/** Whether the browser's own clicks are to be ignored, as they follow a touch or a chord. */
	handled = false;
	chording = false;
	pressedCell = HOLE;

	/** @param {Session} session */
	constructor(session) {
		this.session = session;
		this.view = session.view;
		this.viewport = session.view.viewport;
	}

	/** @param {MouseEvent} event */
	mouse(event) {
		const { type, button, buttons } = event;
		const [cell, { session }] = [this.view.cellOf(event), this];
		// The middle button would start to scroll.
		if (type === "contextmenu" || button === 1) event.preventDefault();
		if (type === "mousedown") {
			this.pressedCell = cell;
			this.chording = button === 1 || (buttons & 3) === 3;
			this.handled ||= this.chording;
		} else if (type === "mouseup") {
			if (this.chording) session.chord(cell);
			this.chording = false;
		} else if (!(this.handled && event.isTrusted)) {
			// On a Mac, Ctrl makes a right click.
			const clicked = !event.ctrlKey && (!event.isTrusted || cell === this.pressedCell);
			if (type === "contextmenu") session.flag(cell);
			else if (clicked) session.tap(cell);
		}
	}

	/** @param {WheelEvent} event */
	wheel(event) {
		if (!event.ctrlKey) return;
		event.preventDefault();
		const [{ viewport }, place] = [this, placeOf(event)];
		viewport.zoom(viewport.size * 0.99 ** clamp(event.deltaY, -15, 15), viewport.pointAt(place), place);
	}

	/** @param {PointerEvent} event */
	down(event) {
		// A touch that stops a moving board means only that.
		const moving = this.gliding !== 0;
		this.handled = event.pointerType !== "mouse" && event.button === 0;
		this.release();
		if (event.isPrimary) this.fingers.clear();
		if (!this.handled || !(this.fingers.size || scroller.contains(/** @type {Node} */ (event.target)))) return;
		this.fingers.set(event.pointerId, placeOf(event));
		this.takeGrip();
		if (!event.isPrimary || moving) return;
		const press = { cell: this.view.cellOf(event), held: false };
		this.press = press;
		this.timer = setTimeout(() => {
			press.held = true;
			this.showHold(press.cell);
		}, HOLD_MS);
	}

	/** Shows what lifting the finger will do, with a halo that is wider than the finger. */
	showHold(cell = 0) {
		const { view, viewport } = this;
		const face = this.session.faceAfterHold(cell);
		if (!face) return;
		view.pressed = { cell, face };
		view.paintSoon();
		const [x, y] = viewport.inWindow(view.grid.center(cell));
		byId("halo").style.cssText = `display: block; left: ${x}px; top: ${y}px`;
		if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(10);
	}

	release() {
		clearTimeout(this.timer);
		cancelAnimationFrame(this.gliding);
		this.gliding = 0;
		if (this.view.pressed) this.view.paintSoon();
		this.press = this.view.pressed = null;
		byId("halo").style.cssText = "";
	}

	/** Measures where the fingers are, and how far apart. */
	measure() {
		const [a, b = a] = this.fingers.values();
		return { place: /** @type {Point} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]), span: distance(a, b) };
	}

	takeGrip() {
		const { place, span } = this.measure();
		this.grip = { place, span, point: this.viewport.pointAt(place), size: this.viewport.size };
		this.trail = [];
	}

	/** @param {PointerEvent} event */
	move(event) {
		const { fingers, grip, viewport } = this;
		if (event.pointerType === "mouse" && event.buttons === 0 && event.target instanceof Element) {
			const swatch = /** @type {HTMLElement | null} */ (event.target.closest("#colors button"));
			const cell = scroller.contains(event.target) ? this.view.cellOf(event) : HOLE;
			this.session.hover(cell, Number(swatch?.dataset.color ?? HOLE));
		}
		if (!grip || !fingers.has(event.pointerId)) return;
		fingers.set(event.pointerId, placeOf(event));
		const { place, span } = this.measure();
		if (this.press && distance(place, grip.place) <= SLOP) return;
		this.release();
		this.trail = [...this.trail, { place, time: event.timeStamp }].slice(-5);
		if (grip.span) viewport.zoom((grip.size * span) / grip.span, grip.point, place);
		else viewport.fit(grip.point, place);
	}

	/** @param {PointerEvent} event */
	up(event) {
		const { press, session } = this;
		if (!this.fingers.delete(event.pointerId)) return;
		this.release();
		if (this.fingers.size) this.takeGrip();
		else if (event.type === "pointercancel") return;
		else if (press) session.touch(press.cell, press.held);
		else this.glide(event.timeStamp);
	}

	/** Lets a flicked board slide on. */
	glide(lifted = 0) {
		const trail = this.trail.filter(({ time }) => lifted - time < 100);
		if (trail.length < 2 || this.viewport.size <= this.viewport.whole) return;
		const [first, last] = [trail[0], trail[trail.length - 1]];
		let speed = first.place.map((from, axis) => (from - last.place[axis]) / Math.max(lifted - first.time, 16));
		let before = performance.now();
		const slide = () => {
			const [passed, { scrollLeft, scrollTop }] = [Math.max(performance.now() - before, 8), scroller];
			before = performance.now();
			scroller.scrollBy(speed[0] * passed, speed[1] * passed);
			speed = speed.map((each) => each * FRICTION ** passed);
			const moved = scrollLeft !== scroller.scrollLeft || scrollTop !== scroller.scrollTop;
			this.gliding = moved && Math.hypot(...speed) > RESTING ? requestAnimationFrame(slide) : 0;
		};
		this.gliding = requestAnimationFrame(slide);
	}
}
