// The parts of the server's replies that the checked scripts use.

/**
 * @typedef {{text: string, url: string}} Link
 * @typedef {{label: string, column: string, typed: string, hint: string, own: boolean, undo: number | null,
 *   reference?: string | null}} Entry
 * @typedef {{id: string, name: string, row: number | null, keywords: string[], lineage?: string[]}} Card
 * @typedef {{name: string, fingerprint: string, rewritable: boolean, bundled: boolean, has_typed_figures: boolean,
 *   has_authors: boolean}} List
 * @typedef {{revision: string, offers: string[], picture_endings: string[],
 *   list_endings: string[], title?: string, cards?: Card[], bad_rows?: BadRow[], list?: List | null,
 *   undo?: {id: number, said: string} | null, versions?: Record<string, string>,
 *   unused_columns?: import("./columns.js").Column[]}} Deck
 * @typedef {{row: number, message: string, species: string | null}} BadRow
 * @typedef {{said: string, news: string | null, deck: Deck}} Changed
 * @typedef {{label: string, about: string, route: string, ask: Record<string, string>}} Offer
 * @typedef {{files: Link[], notes: string[]}} Made
 * @typedef {{column: string, label: string, verdict: string, given: string | null}} ReviewedFigure
 * @typedef {{column: string, given: string, message: string}} Finding
 * @typedef {{where: string, author: string | null, species: string, findings: Finding[],
 *   figures: ReviewedFigure[], code: string, mark: string, out_of: string, comment: string,
 *   ever_typed: Record<string, string[]>}} ReviewedRow
 */

export {};
