"""What a proof needs of each lemma of docs/mathematics.md: a title, then the statement."""

_ROOT = """The width.
The equation $z^2/2 + log(z) = log(A)$, with $A = {a}$, has one positive root $z$, and
$sigma = {x0}/z$. If its left side is above its right side at $z = {x0}/sigma_1$, and below it at
$z = {x0}/sigma_2$, then $sigma_1 < sigma < sigma_2$.
"""

_KAPPA = {
    "L1": """The constant.
The maximum $kappa$ of $|cos(x)*sin(2*x)|$ is $4/sqrt(27)$, and the least positive $x$ that attains
it is $arctan(1/sqrt(2))$. This follows from the identity, with $q = sin(x)^2$,
    16/27 - (cos(x)*sin(2*x))^2 = (4/27)*(3*q - 1)^2*(4 - 3*q)
"""
}

_DEPTH = {
    "L2": _ROOT.format(a="d/(sqrt(2*pi)*epsilon)", x0="x0"),
    "L3": """Gaussian tails.
$R$ increases, and $R(z) = z + R(-z)$. For $z > 0$, $R(-z)$ is positive and at most
$phi(z)*min(1, 1/z^2)$. It has a power series whose remainder is bounded by a geometric series.
""",
    "L4": """The Fourier integral.
For every unit vector $theta$ and bias $b$, with $M(t) = exp(-sigma^2*t^2/2)*prod_i m(t*theta_i)$,
    g(theta, b) = -(2/pi)*integral_0^infinity cos(t*b - d*pi/2)*(M(t)) / (t^2) dt
So on the diagonal, $g(theta, b) = gamma_d(sigma*sqrt(d), b*sqrt(d))/sqrt(d)$.
""",
    "L5": """A closed form.
For every $sigma$, $D2 <= P_d/sqrt(d)$, and
    P_n = (2^n*B((n - 1)/2, n + 1/2)) / (2*pi)
""",
    "L6": """Log-concavity.
The logarithm of this function is concave on $y > 0$:
    J(y) = (2/pi)*integral_0^infinity (|m(t*sqrt(y))|^d*exp(-sigma^2*t^2/2)) / (t^2) dt
By L4 and the inequalities of Hoelder and Jensen, $|g(theta, b)| <= J(1/d)$ in every direction.
""",
    "L7": """The two-layer distance.
Let $s = sigma*sqrt(d)$. For even $d$, $D2 = |gamma_d(s, 0)|/sqrt(d)$. For odd $d$ and any $beta$,
    |gamma_d(s, beta)| <= sqrt(d)*D2 <= sqrt(|gamma_(d-1)(s, 0)*gamma_(d+1)(s, 0)|)
""",
    "L8": """The lattice sum.
This evaluates $gamma_n$ when $s$ is small. Let $x$ run over $n/2$ plus the integers. The values
$p_x = gamma_n(0, x)$ follow from a beta function and a three-term recurrence. Let $p(beta)$
interpolate them linearly, and let $c_x = p_(x-1) - 2*p_x + p_(x+1)$. Then
    gamma_n(s, beta) = p(beta) + s*sum_x c_x*R(-|x - beta|/s)
For $T > 0$, the terms with $|x - beta| >= T$ add up to at most $8*P_n*s*phi(T/s)*(1 + s^2/T)$ in
absolute value.
""",
    "L9": """The midpoint rule.
This evaluates $gamma_n$ when $s$ is large. Take an even integer $N$ with $T = N - |beta| > 0$, and
the nodes $u_j = (2*j + 1)*pi/N$. Let $H$ bound $u^2*G_n(u)$ for $0 < u < pi$, and let
$v = 3*n/2 + (1 + pi/2)*s^2$. Then
    S = -(4/N)*sum_(j >= 0) cos(u_j*beta - n*pi/2)*G_n(u_j)
    |S - gamma_n(s, beta)| <= (2*H*(v/T)*exp(-T^2/(2*v))) / (1 - exp(-T^2/v))
The lemma also gives $H$, and bounds the terms that a finite sum leaves out.
""",
    "L10": """Smoothing.
Let $f(x) = f_2(sum_i f_1(x_i))$, where $f_2$ is 1-Lipschitz. Let $delta$ be the mean of
$E[|f_1(c + sigma*Z) - f_1(c)|]$ over $c = +-1/2, +-3/2$. Then the noise changes $gap(f)$ by at most
$2*d*delta$.
""",
    "L11": """The paper's network.
The network $F$ of (26) has the form of L10: $f_1$ equals the sign of $c$ within $x0$ of each $c$,
and $f_2$ zigzags between $-1$ and $1$. With $z = x0/sigma$, $c = +-1/2, +-3/2$ and $j = +-1, +-2$,
    2 - 4*d*R(-z)/z <= gap(F) <= 2
    norm(F) = (4*d*ceil(d/2)) / (x0)*sum_(c, j) sqrt(1 + (c + j*x0)^2) + d^2 + 1
    D3 >= gap(F)/norm(F)
""",
    "L12": """One neuron.
Let $0 < a < 1/2$. Clip each coordinate to $[-a, a]$, add them up, subtract $a$ if $d$ is odd, and
apply $relu$. With $k = floor((d - 1)/2)$, this three-layer network shows that
    D3 >= (a*b_k - 2*d*delta) / (2*d*sqrt(1 + a^2))
where $b_k = Gamma(k + 1/2)/(sqrt(pi)*k!)$, and
    delta = (sigma/2)*(R((a - 1/2)/sigma) + R((a - 3/2)/sigma))
""",
    "L13": """An upper bound.
$D3 <= 2/sqrt(d)$.
""",
    "L21": """The rate for two layers.
Let $N >= 2$ and $r_d = P_d*sqrt(d)/kappa^d$. Suppose that $r_N <= c$ and $r_(N+1) <= c$, and that
the polynomial $Q(N + y)$ in $y$ has no negative coefficient, where
    Q(d) = 16*d^3*(3*d + 2)^2*(3*d + 4)^2 - 81*(d + 2)*(d - 1)^2*(2*d + 1)^2*(2*d + 3)^2
Then $D2 <= c*kappa^d/d$ for all $d >= N$.
""",
    "L22": """The rate for three layers.
Let $z = 1/(8*sigma)$ at $d = N >= 2$, and
    e_N = (225*sqrt(N)*exp(-7*z^2/18)) / (25088*z^2)
If $c <= (sqrt(2/pi) - 3*e_N)/(2*sqrt(10))$, then $D3 >= c/d^(3/2)$ for all $d >= N$.
""",
    "L23": """What the rates imply.
Let $N >= 2$, and suppose that $D2 <= c_2*kappa^d/d$ and $D3 >= c_3/d^(3/2)$ for all $d >= N$. Then
for all $d >= N$: (a) $D2 <= kappa^d*d^2$, if $c_2 <= N^3$; (b) $D3 >= 1/(513*d^2 + 512*d + 1)$, if
$513*c_3*sqrt(N) >= 1$; and (c) $D3 > D2$, if $c_2*kappa^N*sqrt(N) < c_3$. Part (a) uses only the
first rate, and (b) only the second.
""",
}

_FEATURES = {
    "L2": _ROOT.format(a="sqrt(2/pi)*d^2", x0="1"),
    "L4": """The Fourier integral.
For every unit vector $theta$ and bias $b$, with $a = ell*theta_1/sigma^2$,
    I = integral_0^infinity (sin(t*b)*sinh(a*t)*exp(-t^2/(2*sigma^2))) / (t^2) dt
    g(theta, b) = exp(-K^2/2)*(a - 2*I/pi)
""",
    "L14": """The integrals.
$g(-b) = Lambda - g(b)$, and
    g(b) = (2/sigma)*Im A_1(sigma*b)
    g'(b) = -2*Im A_0(sigma*b)
    A_1(z) = phi(z)*exp(i*K*z) - (z - i*K)*A_0(z)
$A_0$ is evaluated by its Taylor series, with a bound on the remainder, from
$A_0(0) = exp(-K^2/2)/2 + i*phi(0)*E(K)$.
""",
    "L15": """The first trough.
Suppose that $0 < b_1 < b_2 < pi/ell$, that $g'(b_1) < 0 < g'(b_2)$, and that
$(2/sigma)*|A_1(pi/K)| < -g(b_1)$. Then $g'$ has one zero $bstar$ between $b_1$ and $b_2$,
$|g(b)| = D2$ only at $b = -bstar$, and
    g(b_1) + (b_2 - b_1)*g'(b_1) <= g(bstar) <= g(b_1)
    D2 = Lambda - g(bstar)
    D2/sqrt(1 + bstar^2) <= D2b <= D2
""",
    "L16": """Watson's lemma, with a remainder.
Let $F(y) = sum_j f_j*y^j$, with $f_j >= 0$ and $F(1/2)$ finite. For $a > 0$, $x > 0$ and $N >= 0$,
    W = integral_0^(1/2) exp(-x*y)*y^(a-1)*F(y) dy
    |W - sum_(j < N) f_j*Gamma(a + j)/x^(a+j)| <= F(1/2)*2^N*Gamma(a + N)/x^(a+N)
""",
    "L17": """Dawson's integral.
With $x = K^2/2$,
    E(K) = K*exp(-x)*sum_(j >= 0) (x^j) / (j!*(2*j + 1))
A geometric series bounds the remainder. For large $K$, L16 gives an asymptotic series with an
explicit error.
""",
    "L18": """The kernel's distance as one integral.
Let $x = K^2$, $p = 1 + 1/sigma^2$, $zeta = (p - 1)/(p - r)$ and $M(y) = E[exp(y*theta_1^2)]$. Then
    V = (1) / (pi)*integral_(-p)^1 (min(1 - r, 2)*M(x*zeta)) / (sqrt(p^2 - r^2)) dr
    DH^2 = exp(-x)*(1/sigma^4 - 1 + V)
""",
    "L19": """A power series.
Expanding $M$ in L18 gives
    DH^2 = exp(-x)*(1/sigma^4 + sum_(j >= 1) t_j)
with positive terms $t_j$ that follow from recurrences. If $q = x/(N + d/2) < 1$ with $N >= 1$, the
terms after $t_N$ add up to at most $t_N*q/(1 - q)$.
""",
    "L20": """An asymptotic series.
Let $d >= 3$, $sigma <= 1$, $n = (d - 1)/2$ and $gamma = (p - 1)/(p + 1)$. In the notation of L18,
and by L16, there are explicit coefficients $h_j$ such that, for $N >= 0$,
    S = ((p - 1)*sqrt(gamma)*Gamma(d/2)) / (pi^(3/2)*x^(n+2))
    U = p^2*exp(-x/2)/S + (pi^(3/2)/2)*x^2*gamma^(-d/2)*exp(-(1 - gamma)*x)
    |DH^2/S - sum_(j < N) h_j/x^j| <= (16*2^N*Gamma(n + 2 + N)) / (Gamma(n + 2)*x^N) + U
""",
    "L24": """The rate for two layers.
At $d = N >= 2$, let $z = pi/(2*K)$, $tau = z^2/K^2$, and
    C_N = (2*sigma*log(N)*phi(z)*((1 - tau)/(1 + tau)^2 - 3.6/K)) / (sqrt(1 + pi^2/(4*N)))
If $tau < 1$ and $0 < c <= C_N$, then $D2b >= c/(d*log(d))$ for all $d >= N$.
""",
    "L25": """The rate for the kernel.
Let $N >= 2$, $c > 0$, and
    T_N = (exp(-N) + exp(-N/2) + 2^(-(N - 1)/2))*exp(N/8)
If $T_N <= c^2*N^2$, then $DH <= c*d*exp(-(sqrt(d) - 1)^2/16)$ for all $d >= N$.
""",
}

LEMMAS = {"kappa": _KAPPA, "depth": _KAPPA | _DEPTH, "features": _FEATURES}
