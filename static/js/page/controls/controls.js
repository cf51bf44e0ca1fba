// Ties each control that names a setting or a view parameter to the lab.

import { config } from "lab/config.js"
import { OF_THE_START, restart, withModel, withSetting } from "lab/document/changes.js"
import { all, byId, paragraphs, put, set } from "lab/dom.js"
import { isInUse, isNumberField, readField } from "lab/fields.js"
import { figuresOf } from "lab/figures/shown.js"
import { labelsOf } from "lab/model/labels.js"
import { typed } from "lab/numbers.js"
import { Mistyped } from "lab/typing.js"

// The menu opens Thin margin at a gap that takes hundreds of updates. Links rely on the wider default.
const SLOW_GAP = 0.02

/** @param {any} control */
function readControl(control) {
  if (control.dataset.setting === "features") return all("[data-setting=features]:checked").map((box) => box.value)
  if (control.dataset.view === "draw") return all("[data-view=draw]:checked").map((box) => box.value)
  if (control.dataset.view === "folds") return Number(control.value)
  if (control.type === "checkbox") return control.checked ? "on" : "off"
  const text = control.value.trim()
  // The service reads these: a list of layers, and a word for the batch.
  const isText = control.dataset.setting === "hidden" || (control.dataset.setting === "batch" && /^\p{L}/u.test(text))
  if (isNumberField(control) && text && !isText) return readField(control)
  if (control.type !== "range") return text || null
  if (!("log" in control.dataset)) return control.valueAsNumber
  // A penalty's slider ends in none at all.
  if (control.dataset.setting in config.penalties && control.value === control.min) return 0
  const value = Number((10 ** control.valueAsNumber).toPrecision(2))
  return control.dataset.setting === "n" ? Math.round(value) : value
}

/** @param {any} control @param {any} value */
function writeControl(control, value) {
  if (control.tagName === "BUTTON") set(control, "ariaPressed", String(control.value === value))
  else if (control.type === "checkbox")
    set(control, "checked", Array.isArray(value) ? value.includes(control.value) : value === "on")
  else if ("log" in control.dataset) {
    set(control, "value", Math.max(control.min, Math.log10(value ?? 1)).toFixed(1))
    set(control, "ariaValueText", String(value))
  } else set(control, "value", typeof value === "number" ? typed(value) : String(value ?? ""))
}

/** A dataset from the gallery takes the place of the last tile under Data. @param {string} dataset */
function showTileInUse(dataset) {
  const last = byId("last-tile")
  const isInView = dataset === "own" || all(`#data > .choices > [value="${dataset}"]:not(#last-tile)`).length
  const value = isInView ? "blobs" : dataset
  if (last.value !== value) Object.assign(last, { value, innerHTML: all(`#gallery [value="${value}"]`)[0].innerHTML })
}

/** @param {Actions} actions @returns {Part} */
export function controls(actions) {
  const bound = all("[data-setting], [data-view]")
  /** @param {any} control */
  const partnerOf = (control) =>
    [...(control.closest(".slider")?.querySelectorAll("input") ?? [])].find((input) => input !== control)

  /** @param {any} control @param {boolean} isFinal */
  async function commit(control, isFinal = true) {
    const { setting, view } = control.dataset
    const value = readControl(control)
    if (view === "tab") {
      // A tab needs the panel, which a network's first tab would otherwise give up to its figure.
      const { view, scene } = actions.now()
      if (!figuresOf(view).includes("panel")) actions.setView({ figures: [] })
      else if (scene.hidden) actions.setView({ figures: figuresOf(view) })
    }
    if (view) return actions.setView({ [view]: value })
    if (setting === "threshold" && !(value > 0 && value < 1) && value !== null) {
      throw new Mistyped(`${control.dataset.label} must be a number above 0 and below 1, not “${control.value}”.`)
    }
    if (setting === "dataset" && value === "thin-margin") {
      return actions.change(setting, (doc, { resolved: { defaults }, isOnHandEdit }) =>
        restart(withSetting(doc, setting, value, { defaults, isOnHandEdit, hasDiverged: false }), { gap: SLOW_GAP }),
      )
    }
    const now = setting === "activation" && actions.now()
    const isChosen = now && value === now.settings.activation && !now.isChanging
    if (!isChosen) await actions.setSetting(setting, value, isFinal)
  }

  for (const control of bound) {
    control.addEventListener(control.tagName === "BUTTON" ? "click" : "change", () => actions.attempt(commit(control)))
    if (control.type !== "range") continue
    control.addEventListener("input", () => {
      writeControl(partnerOf(control), Number(readControl(control)))
      const { setting } = control.dataset
      const followsHand = ["threshold", "degree"].includes(setting) || (setting === "l2" && !actions.now().moment.visit)
      if (followsHand) actions.attempt(commit(control, false))
    })
  }

  const linearOutput = byId("linear-output")
  linearOutput.addEventListener("change", () => {
    const usual = actions.now().scene.model.architecture.usualActivation
    actions.attempt(actions.setSetting("activation", linearOutput.checked ? "linear" : usual))
  })

  /** @param {string} name */
  async function changeModel(name) {
    actions.setView({ tab: "step" })
    await actions.change(name, (doc, { scene }) => withModel(doc, name, scene))
    await actions.train()
  }

  return {
    show({ scene, settings, view, doc, isChanging }) {
      showTileInUse(settings.dataset)
      // While a change is on its way, the controls keep what the user chose.
      const isSetByHand = config.weightSettings.some((name) => name in doc.settings)
      const values = { ...settings, holdout: scene.columns.test.length, start: isSetByHand ? "" : settings.start }
      for (const slider of all("[type=range][data-setting=degree]")) set(slider, "max", String(scene.maxDegree))
      for (const control of bound) {
        const { setting, view: part } = control.dataset
        if (part) writeControl(control, /** @type {Values} */ (view)[part])
        else if (!isChanging && !isInUse(control) && !isInUse(partnerOf(control)))
          writeControl(control, Reflect.get(values, setting))
      }
      if (!isChanging) set(linearOutput, "checked", settings.activation === "linear")
      for (const button of all("button[data-setting=activation]")) {
        const title = scene.model.head({ activation: button.value }).title
        set(button, "textContent", title ?? config.optionWords.activation[button.value])
      }
      put("choose-neuron", labelsOf(scene).modelTitle)
      for (const button of all("#choose-neuron, #choose-network"))
        set(button, "ariaPressed", button.value === scene.model.architecture.name)
      set(byId("practise"), "ariaPressed", view.practice === "on")
      for (const option of all("[data-setting=start] [value=optimum]"))
        option.hidden = option.disabled = !scene.model.isNeuron || settings.activation === "step"
      // A network draws no single line to get wrong.
      for (const option of all("[data-setting=start] [value=wrong]")) option.hidden = option.disabled = scene.hidden > 0
      byId("own-data").classList.toggle("chosen", settings.dataset === "own")
      put("rescaling", paragraphs(scene.formulas))
    },
    commands: {
      newSample: (_, { resolved }) => actions.setSetting("seed", (resolved.settings.seed + 1) % 2 ** 32),
      anotherStart: (_, { resolved }) => actions.setSetting("attempt", resolved.settings.attempt + 1),
      plainNeuron: () => actions.change("back", (doc, { scene }) => withModel(doc, "back", scene)),
      changeModel,
      chooseModel(name, { view }) {
        // Any other tab would keep the network's figure away.
        if (name === "network" && view.tab !== "own") actions.setView({ tab: "step" })
        return actions.change("model", (doc, { scene }) =>
          scene.model.architecture.name === name ? null : withModel(doc, name, scene),
        )
      },
      ownPoints() {
        actions.setView({ tab: "own" })
        return actions.returnToOwnPoints()
      },
    },
  }
}

/** “As in the book”: one choice that gives several settings, and shows while they all hold.
 * @param {Actions} actions @returns {Part} */
export function books(actions) {
  const choice = byId("book")
  choice.addEventListener("change", () => {
    const book = choice.value
    actions.attempt(actions.change("book", (doc) => restart({ ...doc, book }, config.books[book], OF_THE_START)))
  })
  return {
    show({ settings, doc, isChanging }) {
      /** @param {string} name */
      const holds = (name) =>
        Object.entries(config.books[name] ?? { none: 0 }).every(
          ([key, value]) => /** @type {Values} */ (settings)[key] === value,
        )
      const isSetByHand = config.weightSettings.some((name) => name in doc.settings)
      // Some books agree in everything, so the one that was picked comes first.
      const match = isSetByHand ? undefined : [doc.book ?? "", ...Object.keys(config.books)].find(holds)
      if (!isChanging) set(choice, "value", match ?? "")
    },
  }
}
