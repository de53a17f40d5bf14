// The data that the server sends. Lengths are in cell widths, unless they are called pixels.

/** @typedef {number[]} Point Down and across on the paper, or the x and y of a pixel. */
/** @typedef {number[]} Cell A row and a column. */
/** @typedef {Record<string, string>} Entries */
/** @typedef {Record<string, string | null>} Changes Null removes an entry. */

/**
 * @typedef {object} DraftData
 * @property {string} id
 * @property {Entries} entries
 * @property {string} asked
 * @property {number} revision
 * @property {number} pushes
 * @property {Changes} [pushed]
 */

/**
 * A line has `points`, an area has `outlines`, and a label has `text`. Points are listed flat.
 * @typedef {object} Figure
 * @property {string} colour
 * @property {number} [opacity]
 * @property {number[]} [points]
 * @property {number} [width]
 * @property {boolean} [closed]
 * @property {boolean} [sharp]
 * @property {number[]} [dashes]
 * @property {number[][]} [avoid]
 * @property {number[][]} [outlines]
 * @property {string} [text]
 * @property {Point} [centre]
 * @property {number} [em]
 * @property {boolean} [bold]
 * @property {string | null} [halo]
 */

/** @typedef {{top: number, left: number, points: Point[][]}} MeshData The pixels of cells' corners. */
/** @typedef {{box: number[], picture?: string, mesh?: MeshData, figures?: Figure[]}} Scene */
/** @typedef {{steps: Cell[], down: Point, right: Point}} Tiling */

/** @typedef {{label: string, put?: string, type?: string, form?: string, figures?: Figure[]}} Key */
/**
 * @typedef {object} Keypad
 * @property {string[]} tokens
 * @property {Key[]} keys
 * @property {Entries} spellings
 * @property {boolean} [stacked] A place holds several tokens, with spaces between.
 * @property {boolean} [letters] A letter of any alphabet is a token.
 * @property {boolean} [free] Any text of the keys' characters is a token.
 */

/**
 * @typedef {object} Place
 * @property {string} key Of its entry.
 * @property {string} label
 * @property {string} value As the server has drawn it.
 * @property {Point[]} spots The middles of the cells that it covers.
 * @property {number} [keypad]
 * @property {string[]} [likely]
 * @property {boolean} [barred]
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {"type" | "note" | "fill" | "line" | "word" | "pair" | "bridge" | "group"} gesture
 * @property {string} how
 * @property {Keypad[]} keypads
 * @property {Place[]} [places] Without them, it works on every cell.
 * @property {string} [word] What its entries' keys start with.
 * @property {Cell[]} [barred]
 * @property {boolean} [small] Its places lie on the grid lines.
 * @property {string} [fresh] The name of the button that starts a group.
 */

/** @typedef {{key: string, label: string, value: string, kind: string, help?: string, choices?: string[][]}} Field */
/** @typedef {{text: string, done: boolean, figures?: Figure[], box?: number[]}} Chip */
/** @typedef {{name: string, entries: Chip[], numbered: boolean}} List */
/** @typedef {{label: string, draft: string, changes: Changes, ask?: string, count?: string, primary?: boolean}} Action */
/** @typedef {{tone: string, headline: string, lines: string[], actions: Action[], figures: Figure[]}} Reply */

/** @typedef {{key: string, readings: {label: string, changes: Changes}[]}} Doubt The first reading was taken. */
/**
 * Cells are named as in keys, such as `3,4`.
 * @typedef {object} SheetData
 * @property {string} clues The id of the draft that corrects them.
 * @property {Record<string, Place>} prints
 * @property {string[]} movable Tokens that may be either printed or written.
 * @property {string[]} inked Cells that have print or writing in the photo.
 * @property {boolean} hasWriting
 * @property {Doubt[]} doubts
 */

/**
 * @typedef {object} BoardData
 * @property {string} name
 * @property {DraftData[]} drafts The first is the one that the tools change.
 * @property {Tiling} tiling
 * @property {Scene} clean
 * @property {Scene} [photo]
 * @property {boolean} photoOnly A puzzle of pictures has no clean print.
 * @property {Figure[]} numbers
 * @property {Figure[]} figures
 * @property {Figure[]} [second] Another solution.
 * @property {Figure[]} [ink] Writing that the photo shows, for the clean board.
 * @property {SheetData} [sheet]
 * @property {boolean} [solved]
 * @property {boolean} [editing] The draft holds clues, and not work.
 * @property {Tool[]} [tools]
 * @property {Cell[]} [cells]
 * @property {Entries} [paints]
 * @property {number} [nameRoom] The width of a box, where names are written in boxes.
 * @property {Field[]} [fields]
 * @property {Entries} originals
 * @property {Entries} faults
 * @property {Reply | null} reply
 * @property {Action[]} [questions] With these, a reply lapses when the draft changes.
 * @property {Reply[]} more
 * @property {List[]} lists
 * @property {{label: string, href: string, external?: boolean}[]} [downloads] An external one opens another site.
 */

export {};
