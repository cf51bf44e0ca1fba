// What the page asks of app/experiment/complexity.py, and the way to the optimum.

import { config } from "lab/config.js"
import { OF_THE_START, restart, without } from "lab/document/changes.js"

/** The settings on screen that decide where the optimum is. @param {Now} now @returns {Values} */
export function ruleOf({ scene, settings }) {
  const { loss, learn_bias, b } = settings
  const activation = scene.model.head(settings).outputsClass ? "sigmoid" : settings.activation
  const penalties = Object.fromEntries(Object.keys(config.penalties).map((name) => [name, Reflect.get(settings, name)]))
  return { activation, loss, ...penalties, learn_bias, ...(learn_bias === "off" && { b }) }
}

/** The sweep on screen, which stays valid while only the swept setting moves. @param {Now} now */
export function sweepOf(now) {
  const { sweep: over, folds } = now.view
  const others = config.sceneSettings.filter((name) => name !== over).map((name) => Reflect.get(now.settings, name))
  const subject = JSON.stringify([now.scene.pointsId, others])
  return now.replies.about(subject, "sweep", { over, folds, rule: without(ruleOf(now), [over]) })
}

/** Starts again from the exact best weights. @param {Actions} actions @param {Values} changes */
export const jump = (actions, changes = {}) =>
  actions.change("optimum", (doc, now) => {
    const { activation, learn_bias } = ruleOf(now)
    const isKept = activation === now.settings.activation
    const forgotten = OF_THE_START.filter((name) => name !== "b" || learn_bias === "on")
    return {
      ...restart(doc, { start: "optimum", ...(!isKept && { activation }), ...changes }, forgotten),
      recommend: true,
    }
  })
