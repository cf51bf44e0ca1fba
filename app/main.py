"""What `panel serve app` runs for each visitor."""

from perceptron_lab.app.page.visitor import create_page  # pyright: ignore

create_page().servable()
