// What is shown, what is hidden, and where it goes: at a desk, in a small frame, in Present and in a lesson.

import { config } from "lab/config.js"
import { isOffered } from "lab/document/options.js"
import { expectedView } from "lab/document/reloading.js"
import { all, byId, put, set } from "lab/dom.js"
import { figures } from "lab/figures/figures.js"
import { drawnFigures, figuresOf, USUAL_FIGURES } from "lab/figures/shown.js"
import { headOf } from "lab/model/heads.js"
import { attachMenus } from "lab/page/menus.js"

// The legend goes to the first of these that is on screen.
const WITH_POINTS = ["picture", "fit", "curve", "lift", "hidden"]
const MOST_SLIDERS = 8
const FOLDED = ["data", "activation", "lr", "weights", "settings"]
// As in css/small-screens.css and small-screens.upright.css.
const frame = matchMedia("(width < 60em) and (orientation: landscape)")
const phone = matchMedia("(width < 60em) and (orientation: portrait)")
const low = matchMedia("(height < 30em)")

/** The flags that say where things go. @param {Pick<Now, "view" | "lesson">} now @param {boolean} isUnfolded */
function arrangementOf({ view, lesson }, isUnfolded) {
  const [present, embed] = [view.present === "on", view.embed === "on"]
  const isStaged = present || embed || lesson !== null
  const foldable = (isStaged || frame.matches) && !embed
  const compact = embed || (foldable && !isUnfolded)
  const inCard = compact && lesson !== null
  // A small frame has room for the controls or for the second figure. A card's points may be dragged without their table.
  const isAlone = (frame.matches && !compact) || (inCard && view.figures.length === 1 && view.figures[0] === "picture")
  const shown = figuresOf(view).slice(0, isAlone ? 1 : 2)
  if (phone.matches && !lesson && shown[0] === "network") shown.reverse()
  const kept = isStaged || low.matches ? view.controls : ["data", "activation", "lr"]
  const folded = compact ? [...FOLDED, ...(inCard || embed ? ["tabs"] : [])].filter((part) => !kept.includes(part)) : []
  return {
    shown,
    hidden: [...view.hide, ...folded, ...(embed ? ["menus"] : [])],
    conditions: {
      present,
      embed,
      foldable,
      "small-loss": shown.length > 1 && drawnFigures({ view, lesson }).length > 2,
      compact,
      "in-card": inCard,
      bare: present && compact,
      paired: isStaged || shown.join() !== USUAL_FIGURES.join(),
    },
  }
}

/** The words that `data-when` may use. The style sheets see them too, as classes of #app.
 * @param {Now} now @param {ReturnType<typeof arrangementOf>} arrangement */
function flagsOf({ scene, settings, view, ending, isPlaying, pins, lesson, can, needsMet, resolved }, arrangement) {
  const { outputsProbability } = headOf(settings)
  const isLoneClassifier = needsMet.includes("one-neuron") && needsMet.includes("two-classes")
  const conditions = {
    ...arrangement.conditions,
    "more-features":
      needsMet.includes("plane") && (`${settings.features}` !== `${resolved.defaults.features}` || settings.degree > 1),
    // Its sliders stay while they are in use, even at degree 1.
    complexity:
      needsMet.includes("number") ||
      settings.degree > 1 ||
      byId("complexity").matches(":focus-within, :hover") ||
      settings.start === "optimum" ||
      arrangement.shown.some((name) => ["sweep", "sizes"].includes(name)),
    folds: view.folds > 1,
    "held-out": scene.columns.test.length,
    // A network's weights are typed in its figure.
    sliders:
      scene.features.length <= MOST_SLIDERS &&
      (!arrangement.shown.includes("network") || view.controls.includes("weights")),
    "can-practise": view.practice === "on" || (can.engine && isLoneClassifier && needsMet.includes("plane")),
    probability: outputsProbability,
    "lone-sigmoid": outputsProbability && isLoneClassifier,
    "one-by-one": settings.batch === 1,
    "random-start": settings.start === "random",
    seeded:
      scene.options.length ||
      settings.order !== "fixed" ||
      settings.start === "random" ||
      scene.columns.test.length ||
      scene.inputs.hasNoise,
    playing: isPlaying,
    ended: ending,
    pins: pins.length,
    replay: !can.engine,
    "can:gif": can.gif,
    "can:publish": can.publish,
    lesson,
    graded: lesson?.isGraded,
    practice: view.practice === "on",
    wide: view.tab !== "step",
    "blank-panel": view.conceal.includes("panel"),
  }
  return new Set([
    ...Object.entries(conditions).flatMap(([flag, holds]) => (holds ? [flag] : [])),
    ...needsMet,
    settings.activation,
    `optimizer:${settings.optimizer}`,
    `tab:${view.tab}`,
    ...scene.options.map((option) => `option:${option}`),
    ...arrangement.shown.map((name) => `figure:${name}`),
    ...Object.keys(config.options.figures)
      .filter((name) => isOffered("figures", name, needsMet))
      .map((name) => `offers:${name}`),
    ...arrangement.hidden.map((part) => `hide:${part}`),
  ])
}

/** Gives a function that moves these elements into another one, or with null back to their own places. @param {string[]} ids */
function movable(...ids) {
  const elements = ids.map(byId)
  const homes = elements.map((element) => element.parentNode.insertBefore(new Text(), element))
  return (/** @type {Element | null} */ host) => {
    elements.forEach((element, at) => {
      if (element.parentNode === (host ?? homes[at].parentNode)) return
      if (host) host.append(element)
      else homes[at].after(element)
    })
  }
}

/** Orders the figures, and takes the words that belong to an absent one to where they can be seen. */
function figureArranger() {
  const moveHeadline = movable("headline", "subline")
  const moveLegend = movable("legend")
  const moveEnding = movable("ending")
  const moveSliders = movable("complexity")
  const moveLoss = movable("loss-drawing")
  const elementOf = (/** @type {string} */ name) => byId(name === "panel" ? "side" : `${name}-figure`)
  return (/** @type {string[]} */ shown, /** @type {Set<string>} */ flags) => {
    const [hasPicture, hasPanel] = USUAL_FIGURES.map((name) => shown.includes(name))
    for (const [at, name] of shown.entries()) elementOf(name).style.order = String(at)
    // The picture keeps a size while it is away, because Bokeh cannot lay out a canvas without one.
    byId("picture-figure").classList.toggle("away", !hasPicture)
    set(byId("side"), "hidden", !hasPanel)
    // The legend of a number explains colours, which the fit does not use.
    const withPoints =
      WITH_POINTS.find((name) => shown.includes(name) && !(name === "fit" && flags.has("number"))) ?? "picture"
    const headed = elementOf(["pixels", "picture", "fit"].find((name) => shown.includes(name)) ?? "picture")
    moveHeadline(flags.has("paired") ? headed.querySelector(".caption") : null)
    moveLegend(flags.has("paired") ? elementOf(withPoints).querySelector(".caption") : null)
    const last = shown.includes("network") ? "network" : shown[shown.length - 1]
    moveEnding(hasPanel || flags.has("in-card") || flags.has("embed") ? null : elementOf(last))
    // An upright phone has its controls far below the curve that these move.
    moveSliders(phone.matches && !flags.has("in-card") ? byId("transport") : null)
    // On a small screen the points need all of their figure.
    moveLoss(flags.has("small-loss") ? (phone.matches || frame.matches ? elementOf("network") : headed) : null)
  }
}

/** On a small screen, a card or a sheet opens far from the button that opened it. */
function scroller() {
  let last = { card: "", tab: "", isPlaying: false, playCount: 0 }
  return (/** @type {Now} */ { view: { tab }, lesson, ending, isPlaying, playCount }) => {
    const card =
      lesson && lesson.draftMode !== "write" ? [lesson.name, lesson.card.number, lesson.stage === "asked"].join() : ""
    const leavesPoints = phone.matches && last.tab === "own" && tab === "step"
    const hasPlayed = last.isPlaying || playCount !== last.playCount
    if (card !== last.card || leavesPoints) scrollTo(0, 0)
    else if (tab !== last.tab && last.tab && phone.matches && !all(`#tabs [value=${tab}]`).length)
      byId("panel").scrollIntoView()
    else if (ending && hasPlayed && !card && phone.matches) byId("ending").scrollIntoView({ block: "nearest" })
    last = { card, tab, isPlaying, playCount }
  }
}

/** @param {Actions} actions @returns {Part} */
export function layout(actions) {
  const conditional = all("[data-when], button[data-view]")
  const [views, arrangeFigures, scrollToNews] = [figures(actions), figureArranger(), scroller()]
  let state = ""
  let isUnfolded = false
  let lastTab = ""
  attachMenus()
  addEventListener("scroll", () => byId("notice-bar").classList.toggle("scrolled", scrollY > 0))
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || actions.setView({ present: "off" }))
  byId("more-settings").addEventListener("toggle", (/** @type {any} */ { target }) => {
    const top = (byId("weights").hidden ? target : byId("weights")).getBoundingClientRect().top
    if (target.open) byId("controls").scrollTop += top - byId("controls").getBoundingClientRect().top
  })

  /** @param {Set<string>} flags @param {string[]} shown @param {string[]} needsMet */
  function apply(flags, shown, needsMet) {
    /** @param {string} word */
    const holds = (word) => (word[0] === "!" ? !flags.has(word.slice(1)) : flags.has(word))
    for (const element of conditional) {
      const { when, view } = element.dataset
      set(element, "hidden", !(isOffered(view, element.value, needsMet) && (!when || when.split(" ").every(holds))))
    }
    byId("app").className = [...flags].join(" ")
    document.documentElement.classList.toggle("presenting", holds("present"))
    put("present", holds("present") ? "Leave Present" : "Present")
    byId("fold").setAttribute("aria-pressed", String(!holds("compact")))
    arrangeFigures(shown, flags)
  }

  // A frame has its layout from the start, although its scene may have to wait for the engine.
  const expected = expectedView()
  if (expected.embed === "on") {
    /** @type {(name: string) => any[]} */
    const list = (name) => `${expected[name] ?? ""}`.split(",")
    const figures = list("figures").filter((name) => Object.hasOwn(config.options.figures, name))
    const view = {
      ...config.viewDefaults,
      embed: expected.embed,
      hide: list("hide"),
      controls: list("controls"),
      figures,
    }
    const { shown, hidden } = arrangementOf({ view, lesson: null }, false)
    const parts = [...shown.map((name) => `figure:${name}`), ...hidden.map((part) => `hide:${part}`)]
    apply(new Set(["embed", "compact", "paired", ...parts]), shown, [])
  }

  return {
    ...views,
    show(now) {
      // In a small frame the controls cover the panel, so they give way to what opens there.
      if (frame.matches && now.view.tab !== lastTab) isUnfolded = false
      lastTab = now.view.tab
      const arrangement = arrangementOf(now, isUnfolded)
      const flags = flagsOf(now, arrangement)
      isUnfolded &&= flags.has("foldable")
      const latest = [...flags].join()
      if (latest !== state) apply(flags, arrangement.shown, now.needsMet)
      state = latest
      views.show?.(now)
      // Once the other parts have written what is to be scrolled to.
      queueMicrotask(() => scrollToNews(now))
    },
    commands: {
      ...views.commands,
      present(_, { view }) {
        const isOn = view.present === "off"
        isUnfolded = false
        actions.setView({ present: isOn ? "on" : "off" })
        // Phones and some frames refuse full screen, and the large layout still helps there.
        if (isOn) document.documentElement.requestFullscreen?.().catch(() => {})
        else if (document.fullscreenElement) document.exitFullscreen()
      },
      toggleControls() {
        isUnfolded = !isUnfolded
      },
      help: () => byId("help").showModal(),
      closeSheet: () => actions.setView({ tab: "step" }),
    },
  }
}
