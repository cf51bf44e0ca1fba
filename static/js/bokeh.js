// BokehJS is either written into the page, or fetched once it cannot hold up the first picture.

import { byId } from "lab/dom.js"

const RETRY = 2000 // milliseconds

/** @type {Promise<string | undefined>} */
let address = Promise.resolve(byId("bokeh").dataset.src)
/** @type {Promise<any> | null} */
let loading = null

let allow = () => {}
/** @type {Promise<void>} */
const allowed = new Promise((resolve) => {
  allow = resolve
})

/** Lets BokehJS be fetched and run, which takes as long as all the page's own scripts. */
export const allowBokeh = () => allow()

/** Where BokehJS is fetched from, unless it is written into the page. */
export const bokehAddress = () => address

/** For a host that has to make the address first. @param {Promise<string>} made */
export function provideBokeh(made) {
  address = made
}

/** Gives the `Bokeh` object. */
export function loadBokeh() {
  loading ??= address.then(async (src) => {
    await allowed
    while (src && !(await runScript(src))) await new Promise((resolve) => setTimeout(resolve, RETRY))
    return Reflect.get(window, "Bokeh")
  })
  return loading
}

/** @param {string} src @returns {Promise<boolean>} whether it arrived */
function runScript(src) {
  return new Promise((resolve) => {
    const [onload, onerror] = [() => resolve(true), () => resolve(false)]
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }))
  })
}
