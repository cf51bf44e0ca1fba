// What app/page/config.py wrote into the page.

import { byId } from "lab/dom.js"

/**
 * @type {{format: string, version: number, figure: object, viewDefaults: View & Record<string, unknown>,
 *   ruleSettings: string[], sceneSettings: string[], weightSettings: string[],
 *   consequences: Record<string, import("lab/document/changes.js").Consequence>, fittedSettings: string[],
 *   measuredDatasets: string[], labels: Record<string, string>,
 *   books: Record<string, Record<string, any>>,
 *   penalties: Record<string, {title: string, symbol: string, formula: string, slopeFormula: string, hasCorner: boolean}>,
 *   losses: Record<string, {activation: string, label: string, isPlain: boolean}>,
 *   optimizers: Record<string, {title: string, remembers: string[], formulas: string[], isPlain: boolean}>,
 *   notations: Record<string, {labels: number[], error: string, scale: number}>,
 *   optionWords: Record<string, Record<string, string>>,
 *   options: Record<string, Record<string, import("lab/document/options.js").Option>>,
 *   maxLayers: number, maxUnits: number, maxPoints: number, maxBytes: number, maxPins: number}}
 */
export const config = JSON.parse(byId("config").textContent)

/** The scene to show before the host answers. @type {Resolved | null} */
export const firstScene = JSON.parse(byId("opened").textContent)

/** The text of each lesson that was published with this page, by name. @type {Map<string, string>} */
export const addedLessons = new Map(Object.entries(JSON.parse(byId("added-lessons")?.textContent ?? "{}")))

/** The whole page, copied before any part has written to it. */
export const untouchedPage = document.documentElement.cloneNode(true)
