"""A card's Markdown, maths and figures."""

import pytest

from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.lessons.words import markdown_words, plain_words

quote = {"n": "44", "w1": "−0.5", "b": "<b>*2*"}.__getitem__


def outline(nodes):
    """The tree on one line, as in p(Some strong(bold) words)."""
    return "".join(node if isinstance(node, str) else f"{node[0]}({outline(node[2:])})" for node in nodes)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**{n}** *points*\non\n\n`{n}`", "p(strong(44) em(points) on)p(code({n}))"),
        ("- a\n- {w1}", "ul(li(a)li(−0.5))"),
        ("# Big", "h3(Big)"),
        ("|a|\n|-|\n|{n}|", "table(thead(tr(th(a)))tbody(tr(td(44))))"),
        (r"{1}, {0, 1}, \{n}, \frac{b}{n}", r"p({1}, {0, 1}, {n}, \frac{b}{n})"),
        ("2**3 and 3**2, w1*x1 + w2*(x2)", "p(2**3 and 3**2, w1*x1 + w2*(x2))"),
        ("$5 or $6", "p($5 or $6)"),
        ("<script>x</script> <b>{b}", "p(<script>x</script> <b><b>*2*)"),
        ("![a cat](https://example.org/cat.png)", "p(a(a cat))"),
        (r"$\frac{1}{n}$", "p(math(mrow(mfrac(mrow(mn(1))mrow(mi(n))))))"),
        (r"$\eta<\fig{w1}$", "p(math(mrow(mi(η)mo(<)mtext(−0.5))))"),
        (r"$\ln y$, so", "p(math(mrow(mo(ln)mi(y))mtext(,)) so)"),
        (r"$$\text{<i>&amp;}$$", "math(mrow(mtext(<i>&amp;)))"),
    ],
)
def test_format_2(text, expected):
    assert outline(markdown_words(text, quote)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**{n}** *a* $x$ `b`\n\n- c", "p(strong(44) *a* $x$ `b`)p(- c)"),
        ("un**believ**able **to the end", "p(unstrong(believ)able strong(to the end))"),
        (r"{1}, \frac{1}{n}, 2**3 is **8**", r"p({1}, \frac{1}{n}, 2**3 is strong(8))"),
    ],
)
def test_format_1_has_only_bold_and_paragraphs(text, expected):
    assert outline(plain_words(text, quote)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("$\frac{1}{2}$", "single quotes"),
        ("$\theta$", "single quotes"),
        ("$\nabla L$", "single quotes"),
        (r"$\sigam$", r"unknown command \\sigam"),
        (r"$\frac{1}$", "not complete"),
        ("$x^$", "not complete"),
        ("$" + "{" * 1500 + "$", "not complete"),
        (r"$\def\a{\a\a}\a$", r"cannot use \\def"),
    ],
    ids=range(8),
)
def test_a_faulty_formula_is_named(text, words):
    with pytest.raises(InputError, match=words):
        markdown_words(text, quote)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"a 5$\times$5 grid and $n$ points", 2),
        (r"It costs $5 and $6. Then $\frac{1}{n}$ and $\hat{y}$.", 2),
        ("from $5-$10 each, or $2 + 2$", 1),
        (r"$$\begin{aligned} w &= 1 \\ b &= 2 \end{aligned}$$", 1),
    ],
)
def test_formulas_are_told_from_money(text, formulas):
    tree = repr(markdown_words(text, str))
    assert (tree.count("['math',"), "\\" in tree, "&" in tree) == (formulas, False, False)
