// What `export` puts in the page. exports/game_data.py builds it.

/** @import { Pack } from "../twin/game.js" */
/** @import { StoredFaces } from "./faces.js" */
/** @import { Face, FaceUp, Lobby, SharedView, Words } from "./table.js" */

/**
 * @typedef {object} Exported
 * @property {Words} words
 * @property {Omit<Lobby, "unfinished">} lobby
 * @property {SharedView["ranking"]} ranking
 * @property {number} aspect
 * @property {Pack} pack
 * @property {string} digest Changes with the pack, so that a game resumes only with the figures it was dealt.
 * @property {Shown[]} cards The whole deck, then its rules.
 * @property {{text: string, heading: boolean}[]} credits
 * @property {StoredFaces} faces Until `attachPictures` has run, each picture is the number of one of its parts.
 *
 * @typedef {object} Shown
 * @property {string | null} id
 * @property {Face | FaceUp} front
 * @property {Face | null} concealed For a card of the pack.
 * @property {string[]} notes Where to look its genome up.
 */

export {};
