"""Panel widgets, bound to the NumPy engine, which streams to a Bokeh figure. Run it with `panel serve`."""

import panel as pn

from perceptron_lab.app import Lab

DATASETS = {"Diagonal": "diagonal", "OR": "or", "XOR": "xor", "Noisy blobs": "blobs"}
ACTIVATIONS = {"Step function": "step", "Sigmoid": "sigmoid"}

# Each widget sets the parameter of its name, and moves when training changes that.
widgets = {
    "dataset": pn.widgets.Select(label="Data", options=DATASETS),
    "lr": pn.widgets.FloatSlider(label="Learning rate", value=0.1, start=0.01, end=1, step=0.01),
    "activation": pn.widgets.Select(label="Activation", options=ACTIVATIONS),
    "w1": pn.widgets.FloatSlider(label="w₁", value=1, start=-5, end=5, step=0.01),
    "w2": pn.widgets.FloatSlider(label="w₂", value=-1.5, start=-5, end=5, step=0.01),
    "b": pn.widgets.FloatSlider(label="b", value=0.5, start=-5, end=5, step=0.01),
}
train = pn.widgets.Toggle(color="primary", width=85)
train.label = train.rx().rx.where("Pause", "Train")
lab = Lab(playing=train, **widgets)

step = pn.widgets.Button(label="Step", on_click=lambda event: lab.step(), width=85)
reset = pn.widgets.Button(label="Reset", on_click=lambda event: lab.reset(), width=85)
headline = pn.bind("## {} wrong at update {}".format, lab.param.wrong, lab.param.updates)
ending = pn.bind(lambda status, wrong: lab.ending, lab.param.status, lab.param.wrong)
why_it_stopped = pn.pane.Markdown(ending, min_height=80)

# On a phone, the controls wrap below the figure.
picture = pn.Column(headline, lab.figure(height=440), styles={"flex": "1 1 340px"})
controls = pn.Column(pn.Row(step, train, reset), why_it_stopped, *widgets.values(), width=320)
pn.template.BootstrapTemplate(
    title="Perceptron",
    main=[pn.FlexBox(picture, controls, max_width=1100)],
    meta_viewport="width=device-width, initial-scale=1",
    busy_indicator=None,
).servable()
