"""A feature's code loads when it is first used."""

# Every button that is on the first screen, or behind one of its menus.
WITHOUT_A_COMMAND = """async () => {
  const { ALWAYS_AT_WORK, FEATURES } = await import("lab/parts.js")
  const { layout } = await import("lab/page/layout.js")
  const { actionsOf } = await import("lab/state/actions.js")
  const made = [layout, ...ALWAYS_AT_WORK].map((make) => Object.keys(make(actionsOf(lab)).commands ?? {}))
  const known = [made, Object.values(FEATURES).map(({ commands }) => commands)].flat(2)
  const buttons = document.querySelectorAll(":is(header, #controls, .menu) [data-action]")
  const own = [...buttons].filter((button) => !button.closest("#digit-choice, .figure, [data-host]"))
  return [own.length, own.map(({ dataset }) => dataset.action).filter((name) => !known.includes(name))]
}"""


def test_every_button_of_the_first_screen_has_its_command_or_loads_it(read):
    count, without = read().evaluate(WITHOUT_A_COMMAND)
    assert count > 20
    assert without == []
