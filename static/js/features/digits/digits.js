// The buttons of a scene of pictures: which digits to learn, holding some out, and the pad.

import { all, byId, enable, set } from "lab/dom.js"
import { picturesOf } from "lab/model/images.js"

const HELD_OUT = 1 / 3

/** @param {Actions} actions @returns {Part} */
export function digits(actions) {
  const buttons = all("[data-action=chooseDigit]")
  /** The digits that are pressed, while they are too few to learn or on their way. @type {number[] | null} */
  let pending = null
  let lastSetting = ""

  /** With "all", none counts as chosen, so that a press on a digit begins a new choice.
   * @param {Now} now @returns {number[]} */
  const chosenIn = ({ settings }) => pending ?? (Array.isArray(settings.digits) ? settings.digits : [])

  return {
    show(now) {
      const { settings, scene, view, isChanging } = now
      const setting = `${settings.dataset} ${settings.digits}`
      if (!isChanging && (setting !== lastSetting || (pending?.length ?? 0) >= 2))
        [pending, lastSetting] = [null, setting]
      const chosen = chosenIn(now)
      const hasAll = !pending && settings.digits === "all"
      for (const button of buttons)
        set(button, "ariaPressed", button.value === "all" ? hasAll : chosen.includes(Number(button.value)))
      set(byId("digit-hint"), "hidden", !pending || pending.length >= 2)
      if (!scene.imageSide) return
      set(byId("hold-out"), "hidden", scene.test.n > 0 || !now.can.engine || view.hide.includes("settings"))
      set(byId("hold-out"), "textContent", `Test on unseen ${picturesOf(scene).noun}s`)
      enable("clearDrawing", Boolean(view.drawing))
    },
    commands: {
      chooseDigit(value, now) {
        const [chosen, digit] = [chosenIn(now), Number(value)]
        const others = chosen.filter((one) => one !== digit)
        const toggled = chosen.includes(digit) ? others : [...chosen, digit].sort()
        pending = value === "all" ? null : toggled
        actions.redraw()
        if (pending && pending.length < 2) return
        return actions.setSetting("digits", pending && pending.length < 10 ? pending : "all")
      },
      async holdOut() {
        await actions.setSetting("holdout", HELD_OUT)
        await actions.train()
      },
      openPad() {
        actions.setView({ figures: ["pixels", "draw"] })
        // On a phone it opens below the screen, two frames from now.
        setTimeout(() => byId("draw-figure").scrollIntoView({ block: "nearest" }), 200)
      },
      closePad: () => actions.setView({ figures: [] }),
      clearDrawing: () => actions.setView({ drawing: null }),
    },
  }
}
