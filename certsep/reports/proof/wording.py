"""What a written proof says of each kind, in Markdown. A kind needs no entry here to be explained.

A sentence about a quantity is printed only if the checker used every lemma that it names.
"""

_DEFAULT = "where $c = c_-$, the parameter `c_minus`, is $0$ unless it is given."
_ACTIVATION = f"The activation is $a(y) = y_+ + c(-y)_+$, {_DEFAULT}"
SUBJECTS = {
    "depth": f"The pair is the parity pair. {_ACTIVATION}",
    "features": f"The pair is the sine pair. {_ACTIVATION}",
    "integral": r"Let $y = \langle\theta,x\rangle - b$, with $\theta$ scaled to length $1$. The "
    rf"`value` is the gap of $y_+^\alpha + c(-y)_+^\alpha$, with the `power` $\alpha$, {_DEFAULT}",
    "network": rf"{_ACTIVATION} A network with two layers is "
    r"$w_0 + \sum_j w_j a(\langle\theta_j,x\rangle - b_j)$. One with three is as defined above.",
}
# A parameter that is not a number.
SETTINGS: dict[tuple[str, str | None], str] = {
    ("d", "all"): "The dimension is any integer $d \\ge 2$.",
    ("pair", "parity"): "The pair is the parity pair.",
    ("pair", "sine"): "The pair is the sine pair.",
    ("sigma", None): r"The width is the paper's, $\sigma = \sigma_d$ of L2.",
    ("ell", None): r"The frequency is the paper's, $\ell = \sqrt{d}$.",
    ("theta", "diagonal"): r"Each coordinate of $\theta$ is $1/\sqrt{d}$.",
    ("theta", "e1"): r"The direction $\theta$ is the first axis.",
}

# The lemma that bounds a distance for every d: from above if the flag is true, else from below.
RATES = {
    ("depth", "two_layer", True): 21,
    ("depth", "three_layer", False): 22,
    ("depth", "three_layer", True): 13,
    ("features", "two_layer", False): 24,
    ("features", "two_layer_with_bias", False): 24,
    ("features", "mmd", True): 25,
}

_SIGMA = ("L2 brackets it, by the signs of one function.",)
_LEAK = "L31 accounts for the leak $c$."
_NORM = ("It is a finite sum over the weights.",)
STEPS: dict[str, dict[str, tuple[str, ...]]] = {
    "kappa": {
        "kappa": (r"By L1 it is $4/\sqrt{27}$.",),
        "maximiser": (r"By L1 it is $\arctan(1/\sqrt{2})$.",),
    },
    "depth": {
        "sigma": _SIGMA,
        "two_layer": (
            r"L7 gives it exactly if $d$ is even. If $d$ is odd, L7 bounds it on both sides, with "
            r"the witness's *scaled bias* for $\beta$.",
            "L5 gives the best upper bound.",
            "L29 gives the best upper bound.",
            r"L8 evaluates $\gamma_n$.",
            r"L9 evaluates $\gamma_n$.",
            _LEAK,
        ),
        "two_layer_closed_form": (r"It is $(1+c) P_d/\sqrt{d}$, a beta function by L5.", _LEAK),
        "three_layer": (
            "L13 bounds it above.",
            "The paper's network bounds it below, by L11.",
            "A network with one neuron in its second layer bounds it below, by L12, with the "
            "witness's *clip* for $a$.",
            r"By L30.4, the neuron of L7 on the diagonal bounds it below, with the witness's "
            r"*neuron bias* or *scaled bias* for $\beta$.",
            "By L30.4, the witness's network bounds it below. Its gap is bounded as in L35.",
            _LEAK,
        ),
        "network_gap": (r"It is $|\int F\rho|$, which L11 bounds.", "L3 evaluates $R$."),
        "path_norm": ("It is the sum in L11.",),
    },
    "features": {
        "sigma": _SIGMA,
        "two_layer": (
            r"By L15, with the ends of the witness's *trough* for $b_1$ and $b_2$, it is "
            r"$\Lambda - (1+c) g(b_*)$.",
            r"L32.1 bounds it by $\Lambda$ and a small error.",
            "L14 evaluates $g$ and its derivative.",
            _LEAK,
        ),
        "mmd": (
            "L19 gives its square as a power series, with a remainder.",
            "L20 gives its square as an asymptotic series, with a remainder.",
            "L41 bounds its square.",
            "By L32.3 it is between $0$ and $D_2$.",
            _LEAK,
        ),
        "two_layer_with_bias": (
            "It is at most $D_2$.",
            r"By L15 it is at least $D_2/\sqrt{1 + b_*^2}$.",
            "By L32.2 any bias bounds it below, such as the witness's *bias*, if it has one.",
            _LEAK,
        ),
        "best_bias": ("By L15 it is $-b_*$, and the witness's *trough* holds $b_*$.",),
    },
    "integral": {
        "sigma": _SIGMA,
        "value": ("L26 reduces it to the gaps of $y_+^\\alpha$ and of $y^\\alpha$.",),
        "principal_value": (r"It is the number $\pi(-1)^{\lceil \alpha/2 \rceil} I$ of L33.",),
    },
    "network": {
        "sigma": _SIGMA,
        "gap": (
            "L34 writes it as a weighted sum of the gaps of single neurons.",
            "L30 bounds it by a sum over the centres.",
            "L13 bounds its size by the path norm.",
        ),
        "path_norm": _NORM,
        "path_norm_without_bias": _NORM,
    },
}
