// Shows the frames that the kernel draws, and reports the pointer. No maths happens here.

const CACHE_CHARACTERS = 24e6;
const REACH = 150; // positions fetched ahead along one control
const BATCH = 2; // frames in one request, so that a frame needed now never waits long
const CATCH_UP = 400; // ms of lost time that Play makes up; any more is taken for a pause
const REPORT = 250; // ms between the reports that a running Play sends to the kernel
const PATIENCE = 10000; // ms after which a request counts as lost, and is made again

const STYLE = `
  .stack { position: relative; background: white; user-select: none; }
  .sheet, .sheet > * { position: absolute; inset: 0; width: 100%; height: 100%; }
  text { white-space: pre; }
  .error { color: #900; background: #fffe; padding: 1em; box-sizing: border-box;
           white-space: pre-wrap; user-select: text; }
  .handle { position: absolute; width: 44px; height: 44px; margin: -22px; border-radius: 50%;
            cursor: grab; touch-action: none;
            background: radial-gradient(circle, #fff3 9px, #000 10px 12px, #fff 13px, #fff0 15px); }
  .handle:focus-visible { outline: 3px solid #0072b2; outline-offset: -6px; }`;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const isPlaying = (control) => Boolean(control.get("playing") ?? control.get("_playing"));
const keyOf = (position) => JSON.stringify(Object.entries(position).sort());

function append(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** The stack of sheets. It sits in a shadow root because matplotlib's SVG has global styles. */
function makeScreen(el, { inches: [width, height], description, still }) {
  const root = append(el, "div", "linlab-picture").attachShadow({ mode: "open" });
  append(root, "style", "").textContent = STYLE;
  const stack = append(root, "div", "stack");
  stack.style.cssText = `aspect-ratio: ${width} / ${height}; max-width: ${width * 120}px`;
  const picture = append(stack, "div", "sheet");
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", description);
  append(picture, "div", "sheet").innerHTML = still;
  const problem = append(stack, "div", "sheet error");
  problem.setAttribute("role", "alert");
  const sheets = [];

  function show(frame) {
    problem.hidden = !frame.error;
    problem.textContent = frame.error ?? "";
    frame.sheets?.forEach((svg, i) => {
      const sheet = (sheets[i] ??= { element: append(picture, "div", "sheet frame") });
      if (sheet.svg !== svg) sheet.element.innerHTML = sheet.svg = svg;
    });
    stack.dataset.position = JSON.stringify(frame.position);
  }
  return { stack, show };
}

/** Frames by position. The one used longest ago goes first. */
class Cache {
  frames = new Map();
  characters = 0;
  static size = (frame) => (frame.sheets ?? []).reduce((sum, svg) => sum + svg.length, 1000);

  put(frame) {
    const key = keyOf(frame.position);
    if (!this.frames.delete(key)) this.characters += Cache.size(frame);
    this.frames.set(key, frame);
    for (const [oldest, dropped] of this.frames) {
      if (this.characters <= CACHE_CHARACTERS || oldest === key) break;
      this.frames.delete(oldest);
      this.characters -= Cache.size(dropped);
    }
  }
}

/** Keeps the screen on the frame that the controls ask for, and fetches its neighbours. */
class Projector {
  cache = new Cache();
  pending = new Map(); // request id: { keys, sent, move }
  inUse = null; // the control whose frames are fetched ahead
  moves = 0;
  shownMove = 0;
  travel = Infinity; // ms: the quickest round trip so far, less the kernel's own time
  slots = 1; // requests that may be under way at once
  playing = false;

  constructor(model, show, signal) {
    Object.assign(this, { model, show, signal });
    const { controls, first } = model.get("setup");
    this.controls = controls;
    this.position = first.position;
    this.cache.put(first);
    show((this.shown = first));
  }

  move(change) {
    this.position = { ...this.position, ...change };
    this.moves += 1;
    this.update();
  }

  update() {
    if (this.signal.aborted) return;
    const frame = this.cache.frames.get(keyOf(this.position));
    if (frame) {
      this.cache.put(frame);
      this.present(frame, this.moves);
    }
    const urgent = [...this.pending.values()].filter((request) => request.move).length;
    if (this.lacks(this.position) && urgent < this.slots) {
      this.request([this.position], { move: this.moves });
    }
    if (this.pending.size >= this.slots) return;
    const near = this.neighbours();
    const missing = near.filter((position) => this.lacks(position));
    // Each request costs JupyterLab repaints, so ask for more at once while Play has some in hand.
    const batch = this.playing ? clamp(near.indexOf(missing[0]) >> 1, BATCH, 4 * BATCH) : BATCH;
    while (missing.length && this.pending.size < this.slots) this.request(missing.splice(0, batch));
  }

  present(frame, move) {
    this.shownMove = move;
    if (frame !== this.shown) this.show((this.shown = frame));
  }

  lacks(position) {
    const key = keyOf(position);
    const coming = [...this.pending.values()].some(({ keys }) => keys.includes(key));
    return !coming && !this.cache.frames.has(key);
  }

  /** Nearest first, and few enough to fit the cache together. Play looks mostly forward. */
  neighbours() {
    const name = this.inUse;
    if (!name) return [];
    const { count, scrub } = this.controls[name];
    const here = this.position[name];
    const reach = Math.min(REACH, CACHE_CHARACTERS / 4 / Cache.size(this.shown));
    const indices = new Set();
    for (let d = 1; d < count && d < reach && indices.size < reach; d++) {
      indices.add(scrub ? (here + d) % count : here + d).add(here - (scrub ? Math.ceil(d / 4) : d));
    }
    const valid = [...indices].filter((i) => i >= 0 && i < count);
    return valid.map((i) => ({ ...this.position, [name]: i }));
  }

  request(positions, { move = 0, where = false } = {}) {
    const id = Math.random();
    this.pending.set(id, { keys: positions.map(keyOf), sent: performance.now(), move });
    this.model.send({ id, positions, where });
    setTimeout(() => this.pending.delete(id) && this.update(), PATIENCE);
  }

  receive({ id, frames, spent }) {
    frames.forEach((frame) => this.cache.put(frame));
    if (id === undefined) {
      // The kernel says where the controls are. The page knows better where the points are.
      return this.move({ ...frames[0].position, ...this.model.get("points") });
    }
    const request = this.pending.get(id);
    if (request) {
      this.pending.delete(id);
      // Enough requests under way to keep a distant kernel busy, and no more.
      this.travel = Math.min(this.travel, Math.max(performance.now() - request.sent - spent, 0));
      this.slots = Math.min(1 + Math.floor(this.travel / Math.max(spent, 20)), 8);
      if (request.move > this.shownMove) this.present(frames[0], request.move);
    }
    this.update();
  }
}

/** A ring that the pointer, a finger or the arrow keys move. Returns a function that places it. */
function makeHandle(stack, model, name, { label, box, limits, log }, signal) {
  const handle = append(stack, "div", "handle");
  handle.tabIndex = 0;
  handle.setAttribute("role", "application");
  const warp = (value, i) => (log[i] ? Math.log(value) : value);
  const ends = limits.map((pair, i) => pair.map((value) => warp(value, i)));
  const fractions = () =>
    model.get("points")[name].map((value, i) => {
      const [low, high] = ends[i];
      return clamp((warp(value, i) - low) / (high - low) || 0, 0, 1);
    });

  function shift(from, by) {
    const point = model.get("points")[name].map((value, i) => {
      const [low, high] = ends[i];
      const warped = low + clamp(from[i] + by[i], 0, 1) * (high - low);
      return by[i] === null ? value : log[i] ? Math.exp(warped) : warped;
    });
    model.set("points", { ...model.get("points"), [name]: point });
  }

  let grip = null;
  const listen = (type, listener) => handle.addEventListener(type, listener, { signal });
  listen("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, y: event.clientY, from: fractions() };
  });
  listen("lostpointercapture", () => (grip = null));
  // A request for a frame carries the point, so the kernel needs only its final place.
  for (const end of ["lostpointercapture", "keyup", "blur"]) listen(end, () => model.save_changes());
  listen("pointermove", ({ clientX, clientY }) => {
    if (!grip) return;
    const { width, height } = stack.getBoundingClientRect();
    shift(grip.from, [(clientX - grip.x) / width / box[2], (grip.y - clientY) / height / box[3]]);
  });
  listen("keydown", (event) => {
    const d = event.shiftKey ? 0.1 : 0.01;
    const by = { Left: [-d, null], Right: [d, null], Down: [null, -d], Up: [null, d] };
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    shift(fractions(), by[event.key.replace("Arrow", "")]);
  });

  return () => {
    const [across, up] = fractions();
    handle.style.left = `${100 * (box[0] + across * box[2])}%`;
    handle.style.top = `${100 * (1 - box[1] - up * box[3])}%`;
    const at = model.get("points")[name].map((value) => value.toPrecision(3));
    handle.setAttribute("aria-label", `${label} at ${at.join(", ")}. The arrow keys move it.`);
  };
}

/** Follow the controls inside the page, with no trip to the kernel. Rejects where that cannot be. */
async function link(projector, getModel, watch) {
  const links = Object.entries(projector.controls).map(async ([name, steps]) => {
    const control = await getModel(steps.model);
    return { name, steps, control, scrub: steps.scrub && (await getModel(steps.scrub)) };
  });
  for (const { name, steps, control, scrub } of await Promise.all(links)) {
    const follow = () => {
      const setting = Number(control.get(steps.trait));
      const number = steps.base ? Math.log(setting) / Math.log(steps.base) : setting;
      const position = clamp(Math.round((number - steps.start) / steps.step), 0, steps.count - 1);
      projector.playing = isPlaying(control);
      if (position !== projector.position[name]) projector.move({ [name]: position });
    };
    watch(control, `change:${steps.trait} change:playing change:_playing`, follow);
    follow();
    if (scrub) linkPlay(control, scrub, steps.interval, watch);
  }
}

/** set_state changes a widget without telling the kernel: each message costs JupyterLab a repaint. */
function linkPlay(play, scrub, interval, watch) {
  let [due, reported] = [0, 0];
  // What is not sent now stays in the widget, and goes with the next report or when Play stops.
  play.save_changes = (...options) => {
    if (isPlaying(play) && performance.now() - reported < REPORT) return;
    reported = performance.now();
    Object.getPrototypeOf(play).save_changes.apply(play, options);
  };
  const keepTime = () => {
    scrub.set_state({ value: play.get("value") });
    // Play waits a full interval after each frame's work. Wait only for what is left of it.
    const now = performance.now();
    due = now - due < CATCH_UP ? Math.min(due, now) + interval : now + interval;
    play.set_state({ interval: Math.max(due - now, interval / 2) });
  };
  watch(play, "change:value", keepTime);
  scrub.set_state({ value: play.get("value") });
  watch(scrub, "change:value", () => {
    if (play.get("value") === scrub.get("value")) return;
    play.set("value", scrub.get("value"));
    play.save_changes();
  });
}

/** Only a hand on a control starts the fetching ahead: Run All and idle figures cost nothing. */
function watchTheHand(el, projector, signal) {
  const rows = Object.entries(projector.controls);
  let focused;
  const notice = (event) => {
    const path = event.composedPath();
    const touched = rows.find(([, { row }]) => path.some((at) => at.classList?.contains(row)))?.[0];
    if (event.type === "keydown" && (touched || path.includes(el))) {
      // Jupyter would take the arrows to change cells. Its other shortcuts should still work.
      event.target.toggleAttribute("data-lm-suppress-shortcuts", event.key.startsWith("Arrow"));
    }
    if (event.type !== "pointermove") focused = touched;
    if (projector.inUse === (touched ?? focused)) return;
    projector.inUse = touched ?? focused;
    setTimeout(() => projector.update()); // later, so that this very event's frame goes first
  };
  for (const type of ["pointermove", "pointerdown", "focusin", "keydown"]) {
    window.addEventListener(type, notice, { signal, capture: true, passive: true });
  }
}

/** JupyterLab keeps a closed comm for good, and through its handlers the widget and its elements. */
function releaseOnClose(widget) {
  widget.once("comm:close", () => {
    widget.comm?.on_msg(Function.prototype);
    widget.comm?.on_close(Function.prototype);
  });
}

function render({ model, el }) {
  const setup = model.get("setup");
  const closing = new AbortController();
  const { signal } = closing;
  const watch = (source, event, listener) => {
    if (signal.aborted) return;
    source.on(event, listener);
    signal.addEventListener("abort", () => source.off(event, listener));
  };
  const { stack, show } = makeScreen(el, setup);
  const projector = new Projector(model, show, signal);
  watch(model, "msg:custom", (message) => projector.receive(message));

  const placers = Object.entries(setup.handles).map(([name, handle]) =>
    makeHandle(stack, model, name, handle, signal),
  );
  const followPoints = () => {
    placers.forEach((place) => place());
    projector.move(model.get("points"));
  };
  watch(model, "change:points", followPoints);
  followPoints();

  watchTheHand(el, projector, signal);

  const getModel = async (id) => model.widget_manager.get_model(id);
  Promise.allSettled(model.get("family").map((id) => getModel(id).then(releaseOnClose)));
  link(projector, getModel, watch).then(
    () => (model.set("linked", true), model.save_changes()),
    () => projector.request([], { where: true }),
  );
  return () => {
    closing.abort();
    // Jupyter may hold on to a closed view, so leave nothing heavy in it.
    stack.remove();
    stack.replaceChildren();
    projector.cache.frames.clear();
  };
}

export default { render };
