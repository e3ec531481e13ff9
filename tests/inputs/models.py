"""Models as people write them, and the network that each one is."""

from fractions import Fraction

import numpy as np

from tests.optional import optional

torch = optional("torch")
nn, F = torch.nn, torch.nn.functional
parametrizations = nn.utils.parametrizations


class Own(nn.Module):
    """Three linear layers, of which the last is defined first, and any forward."""

    def __init__(self, forward):
        super().__init__()
        self.last, self.first, self.middle = nn.Linear(5, 1), nn.Linear(4, 5), nn.Linear(5, 5)
        self.steps = forward

    def forward(self, x):
        return self.steps(self, x)


def around(activation):
    return Own(lambda m, x: m.last(activation(m.first(x))))


def stack(*layers):
    return nn.Sequential(nn.Linear(4, 5), *layers, nn.Linear(5, 1))


def made(build):
    torch.manual_seed(0)
    return build().eval()


def erf_gelu(y):
    return 0.5 * y * (1 + torch.erf(y / 2**0.5))


def slope(text):
    return "relu", -Fraction(text)


RELU = slope("0")
# Each has the weights of its Linear layers, in the order in which it calls them.
SUPPORTED = {
    "relu": (lambda: stack(nn.ReLU(inplace=True)), RELU),
    "leaky": (lambda: stack(nn.LeakyReLU()), slope("0.01")),
    "prelu": (lambda: stack(nn.PReLU(5, init=0.1)), slope("0.1")),
    "gelu": (lambda: stack(nn.GELU()), ("gelu", 0)),
    "gelu by hand": (lambda: around(erf_gelu), ("gelu", 0)),
    "tanh": (lambda: stack(nn.Tanh()), ("tanh", 0)),
    "sigmoid": (lambda: stack(nn.Sigmoid()), ("sigmoid", 0)),
    "softplus": (lambda: stack(nn.Softplus()), ("softplus", 0)),
    "silu": (lambda: stack(nn.SiLU()), ("silu", 0)),
    "clamp": (lambda: around(lambda y: y.clamp(min=0)), RELU),
    "maximum": (lambda: around(lambda y: torch.max(y, torch.zeros_like(y))), RELU),
    "dropout": (lambda: stack(nn.ReLU(), nn.Dropout(0.5), nn.Identity()), RELU),
    "flatten": (lambda: nn.Sequential(nn.Flatten(), stack(nn.ReLU()), nn.Flatten(0)), RELU),
    "deep": (
        lambda: stack(
            nn.LeakyReLU(0.2),
            nn.Linear(5, 3, bias=False),
            nn.LeakyReLU(0.2),
            nn.Linear(3, 5),
            nn.LeakyReLU(0.2),
        ),
        slope("0.2"),
    ),
    "own forward": (
        lambda: Own(lambda m, x: m.last(F.relu(m.first(x.view(x.size(0), -1)))).squeeze(-1)),
        RELU,
    ),
    "products": (
        lambda: Own(lambda m, x: m.last((x @ m.first.weight.T + m.first.bias).relu_())[:, 0]),
        RELU,
    ),
    "sum": (
        lambda: Own(lambda m, x: (m.first(x).relu() * m.last.weight).sum(-1) + m.last.bias),
        RELU,
    ),
}


def through_a_view(m, x):
    y = m.first(x)
    y.view(-1).clamp_(max=1e6)
    return m.last(y.relu())


def far_branch(m, x):
    y = m.last(m.first(x).relu())
    return -y if x.max() > 1e6 else y


def hooked():
    model = stack(nn.ReLU())
    model[1].register_forward_hook(lambda module, args, y: y.clamp(max=1e6))
    return model


class Capped(nn.ReLU):
    def forward(self, y):
        return super().forward(y).clamp(max=1e6)


def patched():
    model = stack(nn.ReLU())
    model[1].forward = F.relu6
    return model


def two_slopes():
    model = stack(nn.PReLU(5))
    model[1].weight.data[0] += 1e-6
    return model


# Probe points alone would pass most of these.
REFUSED = {
    "batch norm": (
        lambda: stack(nn.BatchNorm1d(5), nn.ReLU()),
        "batch normalisation|in a row|rounding",
    ),
    "layer norm": (lambda: stack(nn.LayerNorm(5), nn.ReLU()), "layer normalisation"),
    "skip": (
        lambda: Own(lambda m, x: m.last((h := m.first(x).relu()) + m.middle(h).relu())),
        "skip connection",
    ),
    "mixed": (
        lambda: stack(nn.ReLU(), nn.Linear(5, 5), nn.Tanh()),
        "mixed activations, relu and tanh",
    ),
    "slopes of layers": (
        lambda: stack(nn.LeakyReLU(0.01), nn.Linear(5, 5), nn.LeakyReLU(0.0100001)),
        "mixed activations",
    ),
    "slopes of channels": (two_slopes, "slope for each channel"),
    "negative slope": (lambda: stack(nn.LeakyReLU(-0.5)), "slope is not"),
    "final sigmoid": (lambda: nn.Sequential(stack(nn.ReLU()), nn.Sigmoid()), "final sigmoid"),
    "outputs": (
        lambda: nn.Sequential(nn.Linear(4, 5), nn.ReLU(), nn.Linear(5, 2)),
        "several outputs",
    ),
    "tuple": (lambda: Own(lambda m, x: (m.last(h := m.first(x).relu()), h)), "several outputs"),
    "relu6": (lambda: stack(nn.ReLU6()), "ReLU6"),
    "hook": (hooked, "clamp"),
    "subclass": (lambda: stack(Capped()), "clamp"),
    "patched": (patched, "ReLU6"),
    "low clamp": (lambda: around(lambda y: y.clamp(min=-1e-9)), "not ReLU"),
    "tanh gelu": (lambda: stack(nn.GELU("tanh")), "tanh approximation"),
    "rough gelu": (lambda: around(lambda y: y * (1 + (y / 1.41421).erf()) / 2), "not GELU"),
    "quick gelu": (lambda: around(lambda y: y * torch.sigmoid(1.702 * y)), "not SiLU"),
    "beta": (lambda: stack(nn.Softplus(beta=2)), "beta"),
    "threshold": (lambda: stack(nn.Softplus(threshold=15)), "threshold"),
    "elu": (lambda: stack(nn.ELU()), "'[eE]lu'"),
    "two linear": (lambda: stack(nn.Linear(5, 5), nn.ReLU()), "in a row"),
    "two relus": (lambda: stack(nn.Tanh(), nn.Tanh()), "no linear layer before"),
    "linear": (lambda: nn.Linear(4, 1), "no hidden layer"),
    "thirds": (lambda: Own(lambda m, x: m.last(m.first(x / 3).relu())), "without rounding"),
    "batch mean": (lambda: around(lambda y: (y - y.mean(0)).relu()), "over the batch"),
    "slice": (lambda: Own(lambda m, x: m.middle(m.first(x).relu())[:, :1]), "selects"),
}


def weights(model):
    """What each Linear layer is called with."""
    layers = [layer for layer in model.modules() if isinstance(layer, nn.Linear)]
    return [
        (x.weight, x.bias)
        for x in ([model.first, model.last] if isinstance(model, Own) else layers)
    ]


def assert_same(network, expected):
    assert network.to_weights() == expected.to_weights()
    assert (network.activation, network.c_minus) == (expected.activation, expected.c_minus)


def assert_agrees(network, model):
    """Also far from where the probes are."""
    x = np.random.default_rng(1).normal(size=(30, network.d)) * np.logspace(-1, 3, 30)[:, None]
    values = model.double()(torch.tensor(x)).detach().numpy().ravel()
    np.testing.assert_allclose(network(x), values, rtol=1e-7, atol=1e-8)
