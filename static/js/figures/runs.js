// The runs that the loss surface and the loss chart lay over one another: the one on screen, and its twins under another rule.

import { config } from "lab/config.js"
import { COLORS } from "lab/drawing/sketch.js"
import { headOf } from "lab/model/heads.js"
import { optimizerName } from "lab/model/notation.js"
import { short, tidy } from "lab/numbers.js"
import { VISITS } from "lab/playback/frames.js"
import { batchSize } from "lab/playback/twins.js"

/**
 * @typedef {object} Track A run, as far as the visit on screen.
 * @property {string} name empty where it is alone
 * @property {string} color
 * @property {number[]} dash in rem
 * @property {Values} rule the settings that set it apart
 * @property {Run} run
 * @property {Float64Array[]} frames evenly spaced, and then the latest
 */

const MOST_FRAMES = 200
const STYLES = [
  { color: COLORS.purple, dash: [] },
  { color: COLORS.ochre, dash: [0.5, 0.25] },
]

const OWN_STYLE = { color: COLORS.oxblood, dash: [] }
/** @type {Record<string, string>} */
const RACE_COLORS = { sgd: COLORS.oxblood, momentum: COLORS.blue, adam: COLORS.ochre }

/** @typedef {Pick<Track, "name" | "color" | "dash" | "rule">} Entrant */

/** @param {Now} now */
export const isRace = ({ view, settings, can }) =>
  view.runs === "optimizers" && can.engine && !headOf(settings).outputsClass

/** Each optimizer at a rate that suits it. The run on screen takes its own optimizer's place if its rate is that one,
 * or was chosen. At a mere default it would be an unfair loser. @param {Now} now @returns {Entrant[]} */
function racers(now) {
  const { settings, resolved, buffer, replies } = now
  const rule = Object.fromEntries(Object.entries(settings).filter(([name]) => config.ruleSettings.includes(name)))
  const asked = { question: "rates", rule: { ...rule, lr: 1 }, start: Array.from(buffer.run.start) }
  /** @type {Record<string, number>} */
  const rates = replies.aboutRun("analyze", asked).value ?? {}
  /** @param {Values} rule */
  const racer = (rule) => ({
    rule,
    name: optimizerName({ ...settings, ...rule }),
    color: RACE_COLORS[rule.optimizer],
    dash: [],
  })
  const isChosen = settings.lr !== resolved.defaults.lr && !settings.recommended.includes("lr")
  const isEntered =
    (isChosen || settings.lr === rates[settings.optimizer]) && settings.optimizer === resolved.settings.optimizer
  const rivals = Object.entries(rates).filter(([optimizer]) => !isEntered || optimizer !== settings.optimizer)
  const own = isEntered ? racer(settings) : { rule: settings, name: "this run", color: COLORS.muted, dash: [0.3, 0.3] }
  return [...rivals.map(([optimizer, lr]) => racer({ optimizer, lr })), own]
}

/** The twins, and last the run on screen. @param {Now} now @returns {Entrant[]} */
function entrantsOf(now) {
  const { view, settings, scene } = now
  const { lr, batch } = now.resolved.settings
  const sizeOf = (/** @type {Values} */ rule) => batchSize(rule.batch, scene.train.n)
  /** @param {Values[]} changes @param {(rule: Values) => string} nameOf */
  const named = (changes, nameOf) => [
    ...changes.map((rule, at) => ({ rule, name: nameOf(rule), ...STYLES[at] })),
    { rule: settings, name: nameOf(settings), ...OWN_STYLE },
  ]
  if (isRace(now)) return racers(now)
  if (view.runs === "rates")
    return named(
      [{ lr: view.lr_low ?? tidy(lr / 10) }, { lr: view.lr_high ?? tidy(lr * 10) }],
      (rule) => `η = ${short(rule.lr)}`,
    )
  if (view.runs !== "batches") return named([], () => "")
  return named(
    [{ batch: 1 }, { batch: "all" }].filter((rule) => sizeOf(rule) !== sizeOf({ batch })),
    (rule) => (sizeOf(rule) === 1 ? "one point" : `${sizeOf(rule) === scene.train.n ? "all" : sizeOf(rule)} points`),
  )
}

/** Always in one order, whichever is on screen. @param {Track[]} tracks */
export const inRaceOrder = (tracks) =>
  [...Object.values(RACE_COLORS), COLORS.muted].flatMap((color) => tracks.filter((track) => track.color === color))

/** The rates of a race, or why there is none. @param {Now} now @param {Track[]} tracks */
export function raceNote(now, tracks) {
  if (now.view.runs !== "optimizers" || !now.can.engine) return ""
  if (!isRace(now)) return "The step takes no optimizer: choose the sigmoid."
  const rates = inRaceOrder(tracks).map(({ name, rule }) => `${name} ${short(rule.lr)}`)
  return `η: ${rates.join(", ")}.`
}

/** The run on screen comes last. A twin is left out until its frames come. @param {Now} now @returns {Track[]} */
export function tracksOf(now) {
  const { moment } = now
  return entrantsOf(now).flatMap((entrant, at, { length }) => {
    const isTwin = at < length - 1
    const buffer = isTwin ? now.twins.bufferAt(entrant.rule, moment.visit) : now.buffer
    if (!buffer || (isTwin && buffer.frames[VISITS] > moment.visit)) return []
    const frame = isTwin ? buffer.frameAtVisit(moment.visit) : moment.frame
    return [{ ...entrant, run: buffer.run, frames: [...buffer.samples(frame, MOST_FRAMES), buffer.frame(frame)] }]
  })
}
