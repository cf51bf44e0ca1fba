"""The teacher's key to the three lab hours.

Each part below takes the place of the notebook's cell of that name, in the notebook's order. The parts named
`answers` go at the end: they answer the questions, and assert what can be computed.
"""

# The parts use names that their notebooks define.
# ruff: noqa: F821, F811


# %% lab-hour: predict
def predict(X, w, b):
    return (X @ w + b > 0).astype(int)


# %% lab-hour: gates
w_and, b_and = np.array([1, 1]), -1.5
w_nand, b_nand = -w_and, -b_and


# %% lab-hour: update
def update(w, b, x, y, lr):
    error = y - (w @ x + b > 0)
    return w + lr * error * x, b + lr * error


# %% lab-hour: fit
def fit(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    history = [(*w, b)]
    for _ in range(epochs):
        length = len(history)
        for x, label in zip(X, y, strict=True):
            w, b = update(w, b, x, label, lr)
            if (*w, b) != history[-1]:
                history.append((*w, b))
        if len(history) == length:
            break
    return w, b, history


# %% lab-hour: standardize
def standardize(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


# %% lab-hour: margin
def margin(X, y, w, b):
    return np.min((2 * y - 1) * (X @ w + b)) / np.linalg.norm(w)


# %% lab-hour: third-column
def with_third_column(X):
    return np.column_stack([X, X[:, 0] * X[:, 1]])


# %% lab-hour: answers
# 1. Doubling leaves the line where it is. Negating does too, but swaps the classes of its two sides.
# 2. The score was -2, a mistake. Now w = (1.5, 0.5) and b = 0.5, so the score is 3.5.
assert np.append(*update(np.array([1, -1]), 0, np.array([1, 3]), 1, 0.5)).tolist() == [1.5, 0.5, 0.5]
# 3. An update moves the weight of the mass by hundreds, that of the bill by about 2, and the bias by 0.1.
#    So the mass drowns the rest, and it takes thousands of updates for the bill to count.
assert len(fit(penguins.X, y, 0.1, 50)[2]) > 1000 * len(fit(X, y, 0.1, 50)[2])
# 4. No. From zero, the rate only scales w and b together, so every verdict is the same.
assert len(fit(X, y, 10, 50)[2]) == len(fit(X, y, 0.1, 50)[2])
# 5. The perceptron stops at the first line that works, which depends on the order. The SVM's has the
#    widest margin, so a new bird may differ the most from these and still be right.
assert max(lines, key=lambda name: margin(X, y, *lines[name])) == "SVM"
assert margin(X, y, *lines["yours"]) > 0 < margin(X, y, *lines["yours, backwards"])
# 6. b ≤ 0, w₂ + b > 0, w₁ + b > 0 and w₁ + w₂ + b ≤ 0. The middle two add up to w₁ + w₂ + 2b > 0, and the
#    outer two to the opposite.


# %% descent: loss-and-gradient
def loss(X, y, w, b):
    return np.mean((X @ w + b - y) ** 2) / 2


def gradient(X, y, w, b):
    error = X @ w + b - y
    return X.T @ error / len(y), error.mean()


# %% descent: descend
def descend(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    losses = [loss(X, y, w, b)]
    for _ in range(epochs):
        for_w, for_b = gradient(X, y, w, b)
        w, b = w - lr * for_w, b - lr * for_b
        losses.append(loss(X, y, w, b))
    return w, b, losses


# %% descent: polynomials
def powers(x, degree):
    return x[:, None] ** np.arange(degree + 1)


def fit_polynomial(x, y, degree):
    A = powers(x, degree)
    return np.linalg.solve(A.T @ A, A.T @ y)


def rmse(x, y, coefficients):
    return np.sqrt(np.mean((powers(x, len(coefficients) - 1) @ coefficients - y) ** 2))


# %% descent: choose-degree
degrees = list(range(12))
polynomials = [fit_polynomial(x_train, y_train, degree) for degree in degrees]
train_errors = [rmse(x_train, y_train, c) for c in polynomials]
valid_errors = [rmse(x_valid, y_valid, c) for c in polynomials]
best_degree = degrees[np.argmin(valid_errors)]


# %% descent: ridge
def fit_ridge(x, y, degree, penalty):
    A, penalized = powers(x, degree), np.diag([0] + [1] * degree)
    return np.linalg.solve(A.T @ A + len(x) * penalty * penalized, A.T @ y)


# %% descent: answers
# 1. The mean of (ŷ - y) x, and the mean of ŷ - y.
# 2. 0.7. At 0.05 it creeps, at 1.9 each step overshoots by nearly as much as it gains, and 2.02 diverges.
assert min([0.05, 0.7, 1.9, 2.02], key=lambda lr: descend(standardized, kilograms, lr, 10)[2][-1]) == 0.7
# 3. A rate of 1. With x standardized, the slope for b is b - mean(y), so one step lands on the mean.
#    The slope for w is likewise w less its best value.
lowest = descend(standardized, kilograms, 0.7, 100)[2][-1]
assert np.isclose(descend(standardized, kilograms, 1, 1)[2][-1], lowest)
# 4. About 0.00005, which is 2 / mean(x²). The bias then hardly moves, so the loss stays at over twice
#    the lowest.
assert descend(millimetres, kilograms, 5.1e-5, 100)[2][-1] > 100
assert 2 * lowest < descend(millimetres, kilograms, 4.8e-5, 1000)[2][-1] < 1
# 5. Degree 11, which has 12 coefficients. It follows the noise, and swings wide between the points.
assert train_errors[11] < 1e-4 and valid_errors[11] > 2 * min(valid_errors) and 3 <= best_degree <= 5
# 6. No: a higher degree can copy a lower one. The noise leaves an error of about 0.25 for any curve.
assert (np.diff(train_errors) < 1e-9).all()
# 7. With no penalty it overfits, and at λ = 1 it underfits.
assert min(fits, key=lambda penalty: rmse(x_valid, y_valid, fits[penalty])) == 1e-4
# 8. The winner was partly lucky on these very points. Report its error on test points that chose nothing.


# %% backpropagation: forward
def forward(net, X):
    H = np.tanh(X @ net["W1"] + net["b1"])
    return H, 1 / (1 + np.exp(-(H @ net["W2"] + net["b2"])))


def loss(net, X, y):
    y_hat = forward(net, X)[1]
    return -np.mean(np.log(np.where(y == 1, y_hat, 1 - y_hat)))


# %% backpropagation: gradient
def gradient(net, X, y):
    H, y_hat = forward(net, X)
    at_z = (y_hat - y) / len(y)
    at_hidden = np.outer(at_z, net["W2"]) * (1 - H**2)
    return {"W1": X.T @ at_hidden, "b1": at_hidden.sum(axis=0), "W2": H.T @ at_z, "b2": at_z.sum()}


# %% backpropagation: train
def train(net, X, y, lr, epochs):
    losses = [loss(net, X, y)]
    for _ in range(epochs):
        slopes = gradient(net, X, y)
        net = {name: net[name] - lr * slopes[name] for name in net}
        losses.append(loss(net, X, y))
    return net, losses


# %% backpropagation: equal-start
def equal_start(h, value):
    return {name: np.full(np.shape(weights), value) for name, weights in random_start(h).items()}


# %% backpropagation: answers
def wrong(start):
    return np.sum((forward(train(start, X, y, 0.5, 2000)[0], X)[1] > 0.5) != y)


# 1. Three, as a triangle has three sides. Two leave the region open at one end.
assert wrong(random_start(2)) > 0 == wrong(random_start(3))
# 2. H is (120, 3), and z is (120,). It learns 6 + 3 + 3 + 1 = 13 numbers.
# 3. (ŷ - y) / (ŷ (1 - ŷ)) times ŷ (1 - ŷ), which is ŷ - y.
# 4. That takes two passes forward for each weight. Backpropagation gives all the slopes for about two in all.
# 5. No: from seed 0, three units stall at the answer of two. With spare units, that is rare.
assert wrong(random_start(3, seed=0)) > 0 == wrong(random_start(8, seed=0))
# 6. From zeros, H and W2 are 0, so only b2 can move. From all 0.5, the units get equal gradients and stay
#    copies of one another, so the eight draw one line.
assert not trained["zeros"]["W1"].any()
assert np.allclose(trained["all 0.5"]["W1"].T, trained["all 0.5"]["W1"][:, 0])
