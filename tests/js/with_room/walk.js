// A seeded random walk through a lecture. After each move, every tab must hold what the model says should count.

import assert from "node:assert/strict"
import { Device, restartServer, settle } from "./devices.js"
import { Model } from "./model.js"

// They read the globals that devices.js sets.
const { Student } = await import("lab/features/room/phone/student.js")
const { countsCsv } = await import("lab/features/room/tallies.js")
const { Teacher } = await import("lab/features/room/teacher.js")

const PHONES = 4
const MOVES = 120
const VOTE = { choices: [["Two"], ["Three"], ["Four"]], right: 2 }
const CARDS = [VOTE, { guess: { value: 2, format: { limits: [0, 9] } } }, VOTE, { room: "dot" }]
const SCENE = { id: "scene", columns: { points: new Float64Array(2), labels: new Float64Array(1) } }
const AXIS = [0, 4]

function nowAt({ card, isRevealed }, isChanging = false) {
  const words = { lesson: "Votes", title: ["Title"], question: ["Which?"], text: [], answer: [] }
  const lesson = {
    name: "votes",
    stage: isRevealed ? "revealed" : "asked",
    card: { ...words, ...CARDS[card], number: card },
  }
  return { lesson, scene: SCENE, weights: [0], isChanging }
}

const newTeacher = () => new Teacher({ onChange() {}, axesOf: () => [AXIS, AXIS], remarkOn: () => "" })

async function openRoom() {
  restartServer()
  const tab = new Device(newTeacher)
  tab.use((teacher) => teacher.open(""))
  await settle([tab])
  const { code } = tab.page.record
  return { tab, phones: Array.from({ length: PHONES }, () => new Device(() => new Student(code, () => {}))) }
}

const memberOf = (phone) => JSON.parse(Object.values(phone.stored)[0])[0].member
const statusOf = (phone) => phone.use((student) => student.status)

async function walk(seed, seen) {
  let state = 7919 * seed
  function below(count) {
    state = (state * 48271) % 2147483647
    return state % count
  }
  const { tab: first, phones } = await openRoom()
  const [model, tabs] = [new Model(PHONES), [first]]
  const allOnline = () => model.tabs.every(({ isOnline }) => isOnline)

  function show(at, card, isRevealed, isChanging = false) {
    model.show(model.tabs[at], card, isRevealed)
    tabs[at].use((teacher) => teacher.follow(nowAt(model.tabs[at], isChanging)))
  }

  function vote() {
    const at = below(PHONES)
    const answer = [1 + below(3), ...(phones[at].page.question.kind === "dot" ? [below(4)] : [])]
    model.vote(model.phones[at], answer)
    phones[at].use((student) => student.give(answer))
  }

  function toggleNetwork(device, modelled) {
    if (device.isOnline) device.cut(below(2))
    else device.reconnect()
    modelled.isOnline = device.isOnline
  }

  const moves = {
    vote,
    pageDown: (at, { card, isRevealed }) => show(at, (card + isRevealed) % CARDS.length, !isRevealed),
    pageUp: (at, { card, isRevealed }) => show(at, isRevealed ? card : Math.max(0, card - 1), !isRevealed),
    jump: (at) => show(at, below(CARDS.length), false),
    revealInPassing(at, { card }) {
      show(at, card, true, true)
      show(at, (card + 1) % CARDS.length, false)
    },
    voteAtTheReveal(at, { card, hasEnded }) {
      if (!hasEnded) vote()
      show(at, card, true)
    },
    showAnswers(at, tab) {
      if (!model.roundOf(tab)) return
      model.close([model.roundOf(tab)])
      tabs[at].use((teacher) => teacher.closeRound())
    },
    askAgain(at, tab) {
      if (tab.hasEnded || !model.roundOf(tab)?.isClosed) return
      show(at, tab.card, false)
      model.ask(tab)
      tabs[at].use((teacher) => teacher.askAgain(nowAt(tab)))
    },
    reloadTeacher: (at) => tabs[at].reload(),
    reloadPhone() {
      const at = below(PHONES)
      phones[at].reload()
      model.phones[at].sees = null
    },
    teachersNetwork: (at, tab) => toggleNetwork(tabs[at], tab),
    phonesNetwork() {
      const at = below(PHONES)
      toggleNetwork(phones[at], model.phones[at])
    },
    restart() {
      restartServer()
      Object.assign(model, { room: null, isEndKnown: false })
    },
    duplicate(at, tab) {
      if (tabs.length > 1 || tab.hasEnded || !allOnline()) return
      tabs.push(new Device(newTeacher, tabs[at].stored))
      model.tabs.push(structuredClone(tab))
      model.handOverTo(model.tabs[1])
    },
    closeRoom(at, tab) {
      if (tab.hasEnded || !tab.isOnline) return
      tabs[at].use((teacher) => teacher.close())
      tab.hasEnded = true
      Object.assign(model, { room: null, isEndKnown: true })
    },
    reopen(at, tab) {
      if (!tab.hasEnded || !allOnline()) return
      tabs[at].use((teacher) => teacher.reopen())
      model.handOverTo(tab)
    },
  }
  const names = [...Object.keys(moves), ...Array(10).fill("vote"), ...Array(3).fill(["askAgain", "reopen"]).flat()]

  function check() {
    const members = phones.map(memberOf)
    const ids = new Map()
    for (const [at, { rounds, hasEnded }] of model.tabs.entries()) {
      const { record } = tabs[at].page
      assert.equal(Boolean(record.ended), hasEnded)
      assert.equal(record.rounds.length, rounds.length)
      for (const [number, { serial, isClosed, votes }] of rounds.entries()) {
        const round = record.rounds[number]
        const answers = Object.fromEntries(Object.entries(votes).map(([phone, answer]) => [members[phone], answer]))
        assert.deepEqual([Boolean(round.isClosed), round.answers], [isClosed, answers])
        assert.equal(ids.get(round.id) ?? serial, serial)
        ids.set(round.id, serial)
      }
      const saved = countsCsv(record.rounds).trim().split("\r\n").slice(1)
      const total = saved.reduce((sum, row) => sum + Number(row.split(",").at(-2)), 0)
      assert.equal(total, rounds.flatMap(({ votes }) => Object.keys(votes)).length)
    }
    for (const [at, phone] of phones.entries()) {
      const [status, { sees, said, hasEnded }] = [statusOf(phone), model.phones[at]]
      const copies = model.tabs.flatMap(({ rounds }) => rounds.filter(({ serial }) => serial === sees?.serial))
      const countsIn = copies.map(({ votes }) => votes[at] !== undefined && `${votes[at]}` === `${said[sees.serial]}`)
      if (/^Sent|counted|You said|You were right|Not this time/.test(status)) assert.ok(countsIn.includes(true), status)
      if (/too late/.test(status)) assert.ok(countsIn.includes(false), status)
      const isSteered = model.tabs.some((tab) => tab.isOnline && !tab.hasEnded)
      if (isSteered && phone.isOnline) assert.doesNotMatch(status, /…|No connection/)
      assert.equal(status === "The room has ended.", hasEnded)
      seen.add(status)
    }
  }

  const taken = []
  for (let name = "jump"; taken.push(name) <= MOVES; name = names[below(names.length)]) {
    // A network that is down comes back sooner than one goes down.
    const away = [...tabs, ...phones].filter(({ isOnline }) => !isOnline)
    const at = below(4)
      ? Math.max(
          0,
          model.tabs.findIndex(({ hasEnded }) => !hasEnded),
        )
      : below(tabs.length)
    if (away.includes(tabs[at]) && !below(5)) moves.teachersNetwork(at, model.tabs[at])
    else moves[name](at, model.tabs[at])
    for (const [at, tab] of tabs.entries()) tab.use((teacher) => teacher.follow(nowAt(model.tabs[at])))
    await settle([...tabs, ...phones])
    model.settle()
    try {
      check()
    } catch (error) {
      console.error(`Seed ${seed}, after ${taken.join(" ")}`)
      throw error
    }
  }
}

async function aRoomThatIsClosedInAnOutageEndsOnThePhones() {
  const { tab, phones } = await openRoom()
  await settle(phones)
  phones[0].cut(true)
  tab.cut(false)
  tab.use((teacher) => teacher.close())
  for (const device of [tab, phones[0]]) {
    device.reconnect()
    await settle([tab, ...phones])
  }
  assert.deepEqual(phones.map(statusOf), Array(PHONES).fill("The room has ended."))
}

await aRoomThatIsClosedInAnOutageEndsOnThePhones()
const seen = new Set()
for (let seed = 1; seed <= Number(process.env.LECTURES ?? 12); seed++) await walk(seed, seen)
if (!process.env.LECTURES)
  for (const words of ["Your change came too late", "too late to count", "Waiting for", "is kept", "You were right"])
    assert.ok([...seen].join().includes(words), `No walk came to “${words}”.`)
process.exit(0)
