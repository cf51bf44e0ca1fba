"""The baseline for opening a page: Panel, one plot and one slider."""

import panel as pn
from bokeh.plotting import figure

plot = figure(width=660, height=600)
plot.scatter([1, 2, 3], [1, 4, 9])
pn.Column(pn.widgets.FloatSlider(), plot).servable()
