// The shapes of what the program sends, and of what the page makes of it. Only tsc reads this.

/**
 * @typedef {number[]} Point A cell, or a place on a canvas.
 * @typedef {{a: number, b: number, direction: string}} Aim
 * @typedef {{runs: boolean, left_ms: number, move_ms: number}} Clock
 * @typedef {{length: number, moves: number, score: number, time_ms?: number}} Standing
 * @typedef {{result: string, length: number, score?: number, time_ms?: number, record?: boolean,
 *   direction?: string, stars?: number, shown?: boolean}} End
 * @typedef {{rules: string, level: number, body: Point[], size?: Point, contest?: number,
 *   mission?: number, fewest?: number, stones?: Point[]}} Start
 * @typedef {{items: string[], item: string}} List
 *
 * @typedef {({event: "start"} & Start) | ({event: "aim"} & Aim) | ({event: "clock"} & Clock)
 *   | ({event: "end"} & End) | ({event: "list"} & List)
 *   | {event: "move", body: Point[], direction: string, score?: number}
 *   | {event: "round", level: number, body: Point[], score?: number} | {event: "choice"}
 *   | {event: "say", clip: string, line?: string[], again?: boolean}
 *   | {event: "food", cells: Point[]} | {event: "level", level: number}
 *   | {event: "faults", faults: string[]} | {event: "pause", reason: string}
 *   | {event: "resume" | "menu" | "setup" | "cut" | "flash" | "press"}} GameEvent
 */

/**
 * The picture after one move. A fatal move has a frame too, with `crash` set.
 * @typedef {object} Frame
 * @property {number} number
 * @property {Point[]} body
 * @property {Point[]} food
 * @property {Point[]} [stones]
 * @property {number} [level]
 * @property {number} [score]
 * @property {string} [direction] of the move that led here
 * @property {Aim | null} [aim] at that move
 * @property {boolean} [ate]
 * @property {boolean} [beginsRound] the fly is back in the centre
 * @property {string} [crash]
 * @property {string[][]} [heard] since that move
 *
 * @typedef {{rules: string, size: Point, contest?: number, mission?: number, fewest?: number,
 *   frames: Frame[], end: End | null}} Game
 * @typedef {{size: Point, isFly: boolean}} Board
 */

/**
 * @typedef {{title: string, control: string, levels: number, size: Point, body: Point[],
 *   goal: number, has_clock: boolean, is_forgiving: boolean, is_lesson: boolean,
 *   is_race: boolean, is_mission: boolean, is_scored: boolean,
 *   food_every_ms: number | null, heading: string | null}} RuleSet
 * @typedef {{name: string, language: string, clips: string[], tones: string[], numbers: string[],
 *   captions: Record<string, string>, lengths_ms: Record<string, number>}} Voice
 * @typedef {{rules: string[], levels: number[], paces: string[],
 *   voices: {name: string, language: string}[]}} Choices
 * @typedef {{name: string, gaps: Record<string, string>,
 *   games: {rules: string, result: string | null, length: number, score: number,
 *   time_ms: number | null, contest: number | null, mission: number | null,
 *   shown: boolean}[]}} Log
 *
 * @typedef {{name: string, source: string, state: string, labels: string[],
 *   has_note?: boolean}} TablePlayer
 * @typedef {TablePlayer & {row: string, place: number | null, measure: number, moves: number,
 *   time_ms: number | null, attempt: number, attempts: number, note: string}} TableRow
 * @typedef {{rules: string, pace: string, contest: number | null, controls: string,
 *   rows: TableRow[]}} Table
 * @typedef {{tables: Table[], players: TablePlayer[], headings: string[], notes: string[],
 *   is_first_try: boolean}} Standings
 *
 * @typedef {object} Status
 * @property {"play" | "demo" | "view" | "replay" | "table"} mode
 * @property {string} run
 * @property {number} silence_ms
 * @property {boolean} shows_cube
 * @property {string | null} [sound]
 * @property {Record<string, string>} keys
 * @property {Record<string, RuleSet>} rule_sets
 * @property {Voice} voice
 * @property {number} race_s
 * @property {number | null} [contest]
 * @property {boolean} [has_controls]
 * @property {Choices} [choices]
 * @property {string} [rules]
 * @property {number} [level]
 * @property {string} [pace]
 * @property {number} [mission] the next one
 * @property {number[]} [stars] of each mission that has been reached
 * @property {string} [phase] as the controller names it
 * @property {{name: string, is_plugged: boolean, is_dragged?: boolean, is_lost?: boolean,
 *   is_leaving?: boolean}} [controls]
 * @property {boolean} [is_held]
 * @property {string} [failure] of a pupil's bot
 * @property {Record<string, Standing | null>} [records]
 * @property {number} [volume_percent]
 * @property {string} [trouble] with a plugged brick
 * @property {Aim} [head]
 * @property {Log | null} [log]
 * @property {Standings} [table]
 * @property {number} [game]
 *
 * @typedef {{status: Partial<Status>, reset: boolean, to_brick: ToBrick[], events: GameEvent[]}} News
 *
 * @typedef {{hex: string, reply: string}} ToBrick A request, and a pattern that its reply fits.
 * @typedef {any} Device A HIDDevice or a USBDevice, for which tsc has no types.
 *
 * @typedef {object} Cable How the page reaches one kind of brick.
 * @property {EventTarget | undefined} api the browser's, if it has one
 * @property {() => Promise<Device>} findAllowed one that the player has chosen before
 * @property {() => Promise<Device>} choose shows the browser's chooser
 * @property {(device: Device) => Promise<void>} open
 * @property {() => void} begin the program has just taken the brick up
 * @property {() => Promise<void>} close
 *
 * @typedef {object} Link How the page reaches the program: by a socket, or inside the same tab.
 * @property {(what: string, fields?: object) => void} send
 * @property {(name: string) => Promise<ArrayBuffer>} voice all of a voice's clips, in one pack
 */

export {};
