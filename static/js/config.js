// What app/page/markup.py wrote into the page.

import { byId } from "lab/dom.js"

/**
 * @type {{format: string, version: number, figure: object, viewDefaults: Record<string, any>,
 *   ruleSettings: string[], sceneSettings: string[], weightSettings: string[],
 *   maxPoints: number, maxBytes: number, maxPins: number}}
 */
export const config = JSON.parse(byId("config").textContent)

/** The run inside an exported replay, or null on a served page. @type {import("lab/types.js").Opened | null} */
export const recording = JSON.parse(byId("recording").textContent)

/** @type {any} */
export const Bokeh = Reflect.get(window, "Bokeh")
