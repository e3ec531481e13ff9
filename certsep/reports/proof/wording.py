"""What a written proof says of each kind and each step, in Markdown."""

from typing import NamedTuple

LEAK = "The activation is $y_+ + c(-y)_+$, where $c$ is the parameter `c_minus`."
SUBJECTS = {
    "integral": r"Let $y = \langle\theta,x\rangle - b$, with $\theta$ scaled to length $1$. The "
    r"`value` is the gap of $y_+^\alpha + c(-y)_+^\alpha$, with the `power` $\alpha$. The "
    "number $c$ is the parameter `c_minus`, which is $0$ unless it is given.",
    "network": r"The network's first layer applies the activation to each "
    r"$\langle\theta_j,x\rangle - b_j$. Each further one applies it to $Wh + W_0$, where $h$ is "
    r"the layer before. The output is $\langle V,h\rangle + V_0$. The path norm gives neuron $j$ "
    r"the value $\|(\theta_j,b_j)\|$, and goes on with the sizes of all later weights and biases.",
}
# A parameter that is not a number.
SETTINGS = {
    ("d", "all"): r"The dimension is any integer $d \ge 2$.",
    ("theta", "diagonal"): r"Each coordinate of $\theta$ is $1/\sqrt{d}$.",
    ("theta", "e1"): r"The direction $\theta$ is the first axis.",
    ("activation", "gelu"): r"The activation is GELU, $y\Phi(y)$.",
    ("activation", "tanh"): r"The activation is $\tanh y$.",
    ("activation", "sigmoid"): "The activation is the sigmoid, $1/(1+e^{-y})$.",
    ("activation", "softplus"): r"The activation is softplus, $\log(1+e^y)$.",
    ("activation", "silu"): "The activation is SiLU, $y/(1+e^{-y})$.",
}
# The letter for each field of a witness.
LETTERS = {"clip": "a", "scaled_bias": "beta", "neuron_bias": "beta", "bias": "b"}

# Of a quantity that the checker evaluates in one step: the first whose lemmas it used is printed.
EVALUATED = {
    "kappa": ("By L42.1 it is the root of the maximum of $p$.", r"By L1 it is $4/\sqrt{27}$."),
    "maximiser": (r"By L1 it is $\arctan(1/\sqrt{2})$.",),
    "path_norm": ("It is the sum in L11.", "It is a finite sum over the weights."),
    "path_norm_without_bias": ("It is a finite sum over the weights.",),
    "best_bias": ("By L15 it is $-b_*$, and the witness's bracket holds $b_*$.",),
    "value": (r"L26.1 reduces it to the gaps of $y_+^\alpha$ and of $y^\alpha$.",),
    "principal_value": (r"It is the number $\pi(-1)^{\lceil \alpha/2 \rceil} I$ of L33.",),
    "gap": (
        "By L34.0 it is a weighted sum of the gaps of single neurons.",
        "L46 bounds it by a sum over the centres.",
    ),
}


class Rule(NamedTuple):
    """A step of the checker. Its statement is in the syntax of claims, with `=` for equality.

    With a leak, `{1}` and `{2}` are that power of 1 + c, by L31. Without one they are left out.
    """

    words: str
    statement: str


_Y = "Y_d(s,0)"
_TROUGH = "By L15, whose hypotheses hold for the witness's bracket of $b_*$:"
_SQUARE = "$Q$ is the square of the ReLU's $D_H$, from"
_KERNELS = {
    "L19": f"{_SQUARE} the series of L19.0:",
    "L20": f"{_SQUARE} the series of L20:",
    "L41": f"{_SQUARE} L41:",
}
_CEILINGS = {
    "any depth": ("L13.1", "2*H"),
    "three layers": ("L13.2", "H + D2"),
    "plane": ("L44", "D2"),
}
RULES = {
    "even": Rule(f"By L7.1, with $Y = {_Y}$:", "D2 = {1}Y/sqrt(d)"),
    "odd": Rule(
        r"By L7.2, with the witness's $\beta$ and $Y = Y_d(s,\beta)$:", "D2 >= {1}Y/sqrt(d)"
    ),
    "neighbours": Rule(
        r"By L7.2, with $Y_- = Y_{d-1}(s,0)$ and $Y_+ = Y_{d+1}(s,0)$:",
        "D2 <= {1}sqrt(Y_minus*Y_plus/d)",
    ),
    "beta function": Rule("By L5, with $P = P_d$:", "D2 <= {1}P/sqrt(d)"),
    "closed form": Rule("With the $P = P_d$ of L5:", "two_layer_closed_form = {1}P/sqrt(d)"),
    "dip": Rule(
        r"By L29, with $P = P_{d-1}$ and $Y_+ = |\gamma_{d+1}(\sqrt{2} \, s, 0)|$:",
        "D2 <= {1}sqrt((1 + q)*P*Y_plus/(2*d))",
    ),
    "clip": Rule("By L12, with the witness's $a$:", "D3 >= {2}(a*p_k - 2*d*delta)/(d*S + e*a)"),
    "neuron": Rule(
        r"The alternating neuron of L7.0, with the witness's $\beta$, is its own positive part, "
        r"and so a three-layer network. Its gap has the size $Y = Y_d(s,\beta)$:",
        "D3 >= {2}Y/sqrt(d + beta^2)",
    ),
    "paper's gap": Rule(
        "By L11, with $G$ the larger of $0$ and $2 - 4dR(-z)/z$:",
        "network_gap >= G",
    ),
    "two": Rule("By L11:", "network_gap <= 2"),
    "paper's network": Rule(
        "By L11, with its bound $G$ on the gap of $F$, and its path norm $N$:",
        "D3 >= {2}G/N",
    ),
    "witness": Rule(
        "The checker bounded the gap of the witness's network $f$ by a sum over the centres. "
        "For the definition of $D_3$:",
        "D3 >= {2}gap_f/norm_f",
    ),
    **{rule: Rule(f"By {lemma}:", f"D3 <= {bound}") for rule, (lemma, bound) in _CEILINGS.items()},
    **{
        f"{rule}, times the norm": Rule(
            f"By {lemma}, with the path norm $N$ without bias:", f"abs(gap) <= ({bound})*N"
        )
        for rule, (lemma, bound) in _CEILINGS.items()
    },
    "trough": Rule(_TROUGH, "D2 = Lambda - {1}g_star"),
    "shallow below": Rule("By L32.1:", "D2 >= Lambda"),
    "shallow above": Rule("By L32.1:", r"D2 <= Lambda + {1}xi"),
    "best neuron": Rule("By L15, at the best bias:", "D2b >= D2/sqrt(1 + b_star^2)"),
    "bias": Rule("By L32.2, with the witness's $b$:", "D2b >= (Lambda - {1}g_b)/sqrt(1 + b^2)"),
    "no bias": Rule("By its definition:", "D2b >= 0"),
    "with bias": Rule("By the definitions:", "D2b <= D2"),
    **{name: Rule(words, "DH = sqrt(Q)") for name, words in _KERNELS.items()},
    **{
        f"{name}, leaky": Rule(words, "DH = sqrt({2}Q - c*Lambda^2/d)")
        for name, words in _KERNELS.items()
    },
    "tangent": Rule("$Q$ is the square of $D_{NTK}$, from the series of L50.1:", "DNTK = sqrt(Q)"),
    "tangent below": Rule("By L50.0:", "DNTK >= DH"),
    "tangent above": Rule("By L51.1:", "DNTK <= 0.84*d^(3/4)*q^(d - 4)"),
}

# How the constant C of a rate comes about, by the first of its lemmas.
RATES = {
    13: "L13, where $C/N$ is $2H$ at $N$ or, if that is less, $H$ plus the rate of $D_2$ there",
    21: r"L21, where $C = \max(r_N, r_{N+1})$",
    22: "L22, where $C = c_N$",
    24: "L24, where $C = c_N$",
    25: "L25, where $C$ is its root times $2^{N/4}$",
    42: r"L42.2, where $C = U/\kappa^2$",
    43: "L43, where $C = c_N$",
    49: "L49, where $C = 1.17/q^2$",
    51: "L51, for the distance of L50.0, where $C = 0.84/q^4$",
}
