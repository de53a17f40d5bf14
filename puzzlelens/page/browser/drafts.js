// State that the browser owns: changed at once, undone here, and stored until the server has it too.

/** @import {Changes, DraftData, Entries} from "./types.js" */

const STORED = "puzzlelens ";
const MOST_UNDOS = 500;

/** @type {Map<string, Draft>} */
export const drafts = new Map();
/** Says "change" after any draft has changed. */
export const news = new EventTarget();

export class Draft {
  /** @type {Entries} */
  entries = {};
  asked = "";
  revision = 0;
  pushes = 0;
  /** @type {Changes[]} */
  undos = [];
  /** @type {Changes[]} */
  redos = [];
  /** @type {unknown} */
  #group;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    Object.assign(this, JSON.parse(storage((store) => store.getItem(STORED + id)) ?? "{}"));
  }

  /** @returns {DraftData} */
  get state() {
    return { id: this.id, entries: this.entries, asked: this.asked, revision: this.revision, pushes: this.pushes };
  }

  /** @param {DraftData} data */
  receive({ pushed = {}, ...state }) {
    if (state.revision > this.revision || (!this.revision && !this.undos.length && !state.pushes)) {
      Object.assign(this, state, { undos: [], redos: [] });
    } else if (state.pushes > this.pushes) {
      this.pushes = state.pushes;
      this.change(pushed);
    }
  }

  /**
   * @param {Changes} changes
   * @param {{group?: unknown, ask?: string}} manner Changes of one group in a row are undone as one.
   */
  change(changes, { group, ask = "" } = {}) {
    const back = this.#apply(changes);
    if (Object.keys(back).length) {
      const earlier = group !== undefined && group === this.#group ? this.undos.pop() : {};
      this.undos = [...this.undos.slice(1 - MOST_UNDOS), { ...back, ...earlier }];
      this.redos = [];
      this.#group = group;
    }
    this.#changed(ask);
  }

  undo() {
    this.#move(this.undos, this.redos);
  }

  redo() {
    this.#move(this.redos, this.undos);
  }

  /**
   * @param {Changes[]} from
   * @param {Changes[]} to
   */
  #move(from, to) {
    const changes = from.pop();
    if (!changes) return;
    to.push(this.#apply(changes));
    this.#group = undefined;
    this.#changed("");
  }

  /**
   * @param {Changes} changes
   * @returns {Changes} Those that take it back.
   */
  #apply(changes) {
    /** @type {Changes} */
    const back = {};
    this.entries = { ...this.entries };
    for (const [name, value] of Object.entries(changes)) {
      const [, id, key = name] = name.match(/^@(\S+) (.*)/) ?? [];
      const owner = id ? draftNamed(id) : this;
      if ((owner.entries[key] ?? null) === value) continue;
      back[name] = owner.entries[key] ?? null;
      if (value === null) delete owner.entries[key];
      else owner.entries[key] = value;
      if (owner !== this) owner.#changed(owner.asked);
    }
    return back;
  }

  /** @param {string} asked */
  #changed(asked) {
    this.asked = asked;
    // By the clock, so that of two tabs the later one wins.
    this.revision = Math.max(this.revision + 1, Date.now());
    storage((store) => store.setItem(STORED + this.id, JSON.stringify({ ...this.state, undos: this.undos })));
    news.dispatchEvent(new Event("change"));
  }
}

/** @param {string} id */
export function draftNamed(id) {
  const draft = drafts.get(id) ?? new Draft(id);
  drafts.set(id, draft);
  return draft;
}

/**
 * The name under which one draft changes an entry of another, so that one undo takes back both.
 * @param {string} id
 * @param {string} key
 */
export const inDraft = (id, key) => `@${id} ${key}`;

/** @param {DraftData[]} sent */
export function receive(sent) {
  for (const data of sent) draftNamed(data.id).receive(data);
}

/** @param {string[]} ids Those that the server still has. The rest have been forgotten. */
export function keepOnly(ids) {
  for (const id of [...drafts.keys()]) if (!ids.includes(id)) drafts.delete(id);
  for (const key of storage((store) => Object.keys(store)) ?? []) {
    if (!key.startsWith(STORED)) continue;
    const id = key.slice(STORED.length);
    if (ids.includes(id)) draftNamed(id);
    else localStorage.removeItem(key);
  }
}

/**
 * Storage may be full or forbidden. The server's copy is then the only one.
 * @template T
 * @param {(store: Storage) => T} use
 */
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
