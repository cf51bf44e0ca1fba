"""The perceptron in exact fractions. It shares no code with the engine."""

from fractions import Fraction


def exact(value):
    return Fraction(str(value))


def pencil_run(X, y, start, lr, *, tie, epochs, learn_bias=True, scale=1):
    """Returns every weight vector after an update, the epochs made, and the status."""
    rows = [[*map(exact, x), Fraction(1)] for x in X]
    w, lr, history, began = [exact(value) for value in start], exact(lr), [], set()

    def error(x, label):
        z = sum(a * b for a, b in zip(w, x, strict=True))
        return label - (int(z > 0) if z else {"zero": 0, "one": 1, "mistake": 1 - label}[tie])

    for epoch in range(1, epochs + 1):
        began.add(tuple(w))
        before = len(history)
        for x, label in zip(rows, map(int, y), strict=True):
            if wrong := error(x, label):
                moved = [a + lr * scale * wrong * b for a, b in zip(w, x, strict=True)]
                w = moved if learn_bias else [*moved[:-1], w[-1]]
                history.append(w)
        if len(history) == before:
            return history, epoch, "converged"
        if tuple(w) in began:
            return history, epoch, "cycle"
    solved = not any(error(x, int(label)) for x, label in zip(rows, y, strict=True))
    return history, epochs, "converged" if solved else "limit"
