// As much of CSS's selectors as the page and its style sheets use. Any other is an error.

const SIMPLE = /^(?:([#.]?)([\w*-]+)|\[([\w-]+)(?:(\^?=)["']?(.*?)["']?)?\]|:([\w-]+)(?:\((.*)\))?)$/s
const siblingsBefore = (one) => one.parentNode.children.slice(0, one.parentNode.children.indexOf(one))
const ancestors = ({ parentElement }) => (parentElement ? [parentElement, ...ancestors(parentElement)] : [])

/** For each combinator, the elements that may match what stands before it. */
const RELATIVES = {
  " ": ancestors,
  ">": (element) => ancestors(element).slice(0, 1),
  "~": siblingsBefore,
  "+": (element) => siblingsBefore(element).slice(-1),
}
const PSEUDO_CLASSES = {
  is: (element, list) => element.matches(list),
  not: (element, list) => !element.matches(list),
  has: (element, selector) => element.querySelector(selector) !== null,
  empty: (element) => !element.childNodes.length,
  checked: (element) => element.checked,
  hover: () => false,
  "focus-visible": () => false,
  "focus-within": (element) => element.contains(document.activeElement),
  "nth-child"(element, place) {
    const [, andLater, first] = place.match(/^(n \+ )?(\d+)$/)
    const at = siblingsBefore(element).length + 1
    return andLater ? at >= Number(first) : at === Number(first)
  },
}

/** Cuts the text before each of these signs, except inside brackets. */
function cutBefore(signs, text) {
  const parts = [""]
  let depth = 0
  for (const sign of text) {
    if (!depth && signs.includes(sign)) parts.push("")
    depth += "([".includes(sign) - ")]".includes(sign)
    parts[parts.length - 1] += sign
  }
  return parts.filter(Boolean)
}

function simple(text) {
  const [, mark, name, attribute, comparison, value, pseudoClass, given] = text.match(SIMPLE) ?? []
  if (mark === "#") return (element) => element.attributes.get("id") === name
  if (mark === ".") return (element) => element.attributes.get("class")?.split(" ").includes(name)
  if (name) return (element) => name === "*" || element.localName === name
  if (comparison === "^=") return (element) => element.attributes.get(attribute)?.startsWith(value)
  if (comparison) return (element) => element.attributes.get(attribute) === value
  if (attribute) return (element) => element.attributes.has(attribute)
  if (pseudoClass in PSEUDO_CLASSES) return (element) => PSEUDO_CLASSES[pseudoClass](element, given)
  throw new Error(`tests/js/reader/selectors.js does not know “${text}”.`)
}

const both = (one, other) => (element) => one(element) && other(element)
const either = (one, other) => (element) => one(element) || other(element)

function complex(text) {
  let [test, combinator] = [null, " "]
  for (const word of cutBefore(" ", text).map((word) => word.trim())) {
    if (word in RELATIVES) combinator = word
    if (!word || word in RELATIVES) continue
    const [own, before, relativesOf] = [cutBefore("#.[:", word).map(simple).reduce(both), test, RELATIVES[combinator]]
    test = before ? both(own, (element) => relativesOf(element).some(before)) : own
    combinator = " "
  }
  return test
}

const compiled = new Map()

/** Gives a function that says whether an element matches any in the list. */
export function testOf(list) {
  if (!compiled.has(list)) {
    const selectors = cutBefore(",", list.replace(/\s+/g, " ")).map((text) => text.replace(/^,/, ""))
    compiled.set(list, selectors.map(complex).reduce(either))
  }
  return compiled.get(list)
}
