"""The objects that each kind of certificate is about."""

_KAPPA = """
$kappa$ is the maximum of $|cos(x)*sin(2*x)|$ over the real line, and the $maximiser$ is the least
positive $x$ that attains it. The paper bounds the two-layer distance by a multiple of
$kappa^d*d^2$.
"""

_GAP = """
$phi$ and $Phi$ are the standard normal density and distribution function, and
$relu(y) = max(y, 0)$. A discriminator $f$ tries to tell apart two distributions $mu$ and $nu$ in
$d$ dimensions. With $rho$ the density of $mu - nu$, its gap, and the signed gap of the neuron with
unit direction $theta$ and bias $b$, are
    gap(f) = |integral f(x)*rho(x) dx|
    g(theta, b) = integral relu(dot(theta, x) - b)*rho(x) dx
The distance for a class of discriminators is the supremum of their gaps. For two-layer networks
whose path norm without bias is at most 1, it is, by (6),
    D2 = sup_(theta, b) |g(theta, b)|
"""

_DEPTH = """
$D3$ is the distance for the three-layer networks $f$ with $norm(f) <= 1$, where, as in (1) and (2),
    f(x) = w_0 + sum_i w_i*relu(W_(i,0) + sum_j W_(i,j)*relu(dot(theta_j, x) - b_j))
    norm(f) = |w_0| + sum_i |w_i|*(|W_(i,0)| + sum_j |W_(i,j)|*sqrt(|theta_j|^2 + b_j^2))
The parity pair is that of (8). Draw a centre uniformly from the points whose coordinates are all
$+-1/2$ or $+-3/2$, and have a positive product (for $mu$) or a negative one (for $nu$). Then add
independent normal noise of variance $sigma^2$ to each coordinate. L2 fixes $sigma$ from $d$ and
the parameters $x0$ and $epsilon$. With $Z$ standard normal, $B$ the beta function, an integer
$n >= 2$, $s > 0$ and real $beta$, the lemmas use
    R(z) = E[relu(z + Z)] = z*Phi(z) + phi(z)
    m(u) = sin(u)*cos(u/2)
    G_n(u) = (m(u)^n*exp(-s^2*u^2/2)) / (u^2)
    gamma_n(s, beta) = -(2/pi)*integral_0^infinity cos(u*beta - n*pi/2)*G_n(u) du
    P_n = (2/pi)*integral_0^infinity (|m(u)|^n) / (u^2) du
"""

_FEATURES = """
When the path norm counts the bias, the distance is $D2b$. For the unit ball of the kernel's
Hilbert space it is the maximum mean discrepancy $DH$ of (7), in which $theta$ is uniform on the
sphere and $b$ is standard normal:
    D2b = sup_(theta, b) (|g(theta, b)|) / (sqrt(1 + b^2))
    DH = sqrt(E[g(theta, b)^2])
The sine pair is that of (31): $rho(x)$ is $2*sin(ell*x_1)$ times the density of $d$ independent
normal coordinates of mean 0 and variance $1/sigma^2$. Here $ell = sqrt(d)$, and L2 fixes $sigma$
from $d$. Write $g(b)$ for $g(theta, b)$ with $theta$ along the first axis. The lemmas use
    K = ell/sigma
    Lambda = (2*K/sigma)*exp(-K^2/2)
    A_n(z) = integral_z^infinity (y - z)^n*phi(y)*exp(i*K*y) dy
    E(K) = integral_0^infinity exp(-y^2/2)*sin(K*y) dy
"""

DEFINITIONS = {"kappa": _KAPPA, "depth": _GAP + _DEPTH, "features": _GAP + _FEATURES}
