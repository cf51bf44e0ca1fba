"""A teacher's lesson, with markup in its words and a broken card."""

OWN_LESSON = r"""version = 2
title = "My lesson"

[[card]]
title = "<i>Mine</i>"
text = '''
- $\frac{1}{n} \text{<img src=x>} \href{https://example.org/}{y} \style{color:red}{z}$
- [a page](https://example.org/) ![a cat](https://example.org/cat.png) [mail](mailto:a@example.org)'''
points = [[0, 1, 1], [0, -1, 0]]
run_to = "end"
answer = "{wrong} of {n}"

[[card]]
title = "Two"
text = "{wrnog}"

[[card]]
title = "Three"
settings = { dataset = "or", start = "zero" }
task = { wrong = 0 }
"""


def open_lesson(person, path, text):
    path.write_text(text, encoding="utf-8-sig")
    return person.click("Lessons").pick_file("Open your own lesson…", path)
