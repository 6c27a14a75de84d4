// What the play screens need from whatever runs the game. They apply no rule and make no request themselves.
//
// A page calls `furnish(words)` (frame.js), and then either `enter(venue)` (venue.js), which offers a choice
// of games, or `runGame(table, view)` (game.js) for a game that somebody else has set up.
// playroom/table_view.py and each game's browser.py build these shapes in Python.

/**
 * One game, as one device may see it.
 * @typedef {object} Table
 * @property {() => Promise<View>} look
 * @property {(action: Action, step: string, move?: Move) => Promise<View>} act
 *   Rejects with an Error that is fit to show. Its `status` is 409 where `step` has gone by, and 0 for silence.
 * @property {boolean} [paced] The table moves its own bots and ends its own reveals. If not, the screen sends "next".
 *
 * @typedef {"move" | "next" | "finish"} Action
 *   next: a bot moves, the next person has the device, or a reveal is over. finish: the bots play to the end.
 * @typedef {string | number} Move An item's key or "declare"; in Timeline, a gap counted from 0.
 */

/**
 * Where games are set up and kept.
 * @typedef {object} Venue
 * @property {() => Promise<Lobby>} lobby Called whenever the choice of games is shown.
 * @property {(setup: Setup) => Promise<Table>} start Blank names are filled in as `namesOf` (names.js) does.
 * @property {(id: string) => Table} resume
 * @property {(id: string | null) => void} [showing] Told which game is on the screen, or null for the lobby.
 * @property {() => HTMLElement[]} [links] For the lobby's header.
 * @property {() => HTMLElement} [deckLink] Leads from a running game back to the deck's page.
 *
 * @typedef {object} Lobby
 * @property {{title: string, species: number, back: string}} deck `back` is a picture's address.
 * @property {string} game
 * @property {string[]} seats Each is "person" or a bot's level.
 * @property {HouseRules} rules
 * @property {Record<string, Item>} items
 * @property {string[]} levels
 * @property {string[]} bot_names
 * @property {number} most_players
 * @property {number} longest_name
 * @property {string | null} unfinished The id of a game to go back to.
 * @property {Setup} [latest] The choices to offer again, in place of `game`, `seats` and `rules`.
 *
 * @typedef {{impose: string, lead: string, minutes: number}} HouseRules
 * @typedef {HouseRules & {game: string, item: string, seats: {who: string, name: string}[]}} Setup
 *   An empty `item` leaves the choice to the table.
 */

/**
 * @typedef {SharedView & (ChallengeView | TimelineView)} View
 *
 * @typedef {object} SharedView
 * @property {string} id
 * @property {string} game A key of GAMES (games.js).
 * @property {string} step The number of moves made and the phase, as in "4-reveal".
 * @property {"move" | "bot" | "wait" | "pass" | "reveal" | "over"} phase
 *   wait: somebody at another device is to move. pass: hands are secret, and the device goes to `turn`.
 * @property {number | null} turn Null once the game has ended, which may be during its last reveal.
 * @property {number | null} you The seat of the only person at this device.
 * @property {{name: string, bot: boolean, cards: number, away?: boolean}[]} seats
 * @property {boolean} only_bots_left
 * @property {number | null} seconds_left
 * @property {HouseRules} rules
 * @property {Record<string, Item>} items In the card's order.
 * @property {{label: string, short: string, levels: string[]}} ranking Its levels, lowest first.
 * @property {number} aspect A card's width over its height.
 * @property {string} back The address of the back's picture.
 * @property {Move[]} moves Empty unless the phase is "move".
 * @property {{winners: number[], ending: string, replay?: string} | null} outcome Only in the phase "over".
 * @property {string | null} [fault]
 * @property {boolean} [paused]
 * @property {boolean} [ready] This device has seen the reveal, and waits for the others.
 *
 * @typedef {object} ChallengeView
 *   During a reveal, all of this and the seats' cards are as they were before the round's cards were collected.
 * @property {number} round From 1.
 * @property {number} pot
 * @property {number[]} speakers Leader first.
 * @property {string | null} item
 * @property {number} bar The rank to exceed, or 0 before the call.
 * @property {{seat: number, item: string, value: string, generation: number | null}[]} said
 *   `generation` is the rank of a card that set the item.
 * @property {FaceUp | null} hand Null while the device is passed on, and during a reveal.
 * @property {{cards: (FaceUp & {seat: number, beaten: boolean})[], winner: number | null, pot_taken: number} | null} reveal
 *
 * @typedef {object} TimelineView
 * @property {string} item
 * @property {FaceUp[]} row Oldest or lowest figure first.
 * @property {Face | null} hand The card to place, with no figures. Null during a reveal.
 * @property {{seat: number, card: FaceUp, position: number, correct: boolean} | null} reveal
 *
 * @typedef {{label: string, letter: string, better: "more" | "less" | "larger" | "older"}} Item
 *
 * @typedef {object} Face
 * @property {string} name
 * @property {string} text The picture in words.
 * @property {string} picture Its address.
 * @property {string} [credit] For its photograph or pictogram.
 * @property {Record<string, number[]>} regions By item: left, top, width and height, as shares of the card.
 *
 * @typedef {Face & Record<"labels" | "values", Record<string, string>> & {generation: number, level: string | null}} FaceUp
 *   `labels` and `values` are as printed. `generation` is its rank, from 1, and `level` is null where unknown.
 */

/** @typedef {{code: string, phrases: Record<string, string>}} Words The [play] table of a language. */

export {};
