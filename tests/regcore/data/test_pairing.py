import numpy as np
import pandas as pd
import pytest

from regcore.data.roles import Columns


def table_of(header, roles=None):
    names = header.split(";")
    return Columns(pd.DataFrame({n: [0.1 * k, 0.5, 0.25] for k, n in enumerate(names)}), roles)


def pairs(table):
    """Each variable's place, its uncertainty's place, and the convention."""
    place, pairing = table.names.index, table.pairing
    return [
        (place(name), place(each.column), pairing.stated_as(each.column, name))
        for name, each in pairing.stated.items()
    ]


@pytest.mark.parametrize(
    ("header", "convention"),
    [
        ("Sm147Nd144;errSm147Nd144;Nd143Nd144;errNd143Nd144;rho", "sd"),
        ("X;sX;Y;sY;rXY", "sd"),
        ("X;s[X];Y;s[Y];r[XY]", "sd"),
        ("Rb/Sr;s[X];Sr/Sr;s[Y]", "sd"),
        ("39/40;err[39/40];36/40;err[36/40]", "sd"),
        ("87Rb/86Sr;err Rb;87Sr/86Sr;err Sr;err. corr.", "sd"),
        ("238U/206Pb;2s%;207Pb/206Pb;2s% (2);Rho", "2percent"),
        ("238U/206Pb;±2σ (%);207Pb/206Pb;±2σ (%) (2)", "2percent"),
        ("a;1σ abs;b;1σ abs (2)", "sd"),
        ("a;2SE;b;2SE (2)", "2sd"),
        ("Pb206_U238;Pb206_U238_2SE(int);Pb207_U235;Pb207_U235_2SE(int)", "2sd"),
        ("U;dU;I;dI", "sd"),
        ("U/V;ΔU/V;I/mA;ΔI/mA", "sd"),
        ("T (K);u(T);t (s);u(t)", "sd"),
        ("T (K);u(T) (K);R (Ω);u(R) (Ω)", "sd"),
        ("T;u(T);R;u(R)", "sd"),
        ("Temperature;T_err;Pressure;P_err", "sd"),
        ("mass_g;mass_err_g;length_mm;length_err_mm", "sd"),
        ("old_mean;old_sd;new_mean;new_sd", "sd"),
        ("mass;Uncertainty of mass;force;Uncertainty of force", "sd"),
        ("mass;massError;force;forceError", "sd"),
        ("x1;x1 sd;x2;x2 sd", "sd"),
        ("x;xerr;y;yerr", "sd"),
        ("x;sigma_x;y;sigma_y", "sd"),
        ("x;+/-;y;+/- (2)", "sd"),
        ("x;x_err (%);y;y_err (%)", "percent"),
        ("old;old CV;new;new CV", "percent"),
        ("Fe (%);Fe err (%);Ni (%);Ni err (%)", "sd"),
        ("a;2σ;b;2σ.1;ρ", "2sd"),
        ("x;2*sd x;y;2*sd y", "2sd"),
        ("x;x 2s;y;y 2s", "2sd"),
        ("x;err x (2 sigma);y;err y (2 sigma)", "2sd"),
        ("x;U(x) (k=2);y;U(y) (k=2)", "2sd"),
        ("x;x 95% CI;y;y 95% CI", "95"),
        ("x;rel err x;y;rel err y", "fraction"),
        ("x;rel err x (2s);y;rel err y (2s)", "2fraction"),
        ("a;2RSD;b;2 RSE (%)", "2percent"),
        ("a;2σm;b;±2σ mean;Korrelation", "2sd"),
        ("a;var a;b;var b;cov(a, b)", "variance"),
        ("mass;var_mass;force;var_force", "variance"),
        ("x;σ²(x);y;σ²(y)", "variance"),
        ("x;wx;y;wy", "weight"),
        ("x;x weight;y;y weight", "weight"),
    ],
)
def test_each_variable_is_paired_with_the_uncertainty_after_it(header, convention):
    table = table_of(header)
    assert pairs(table) == [(0, 1, convention), (2, 3, convention)]
    assert table.measured == [table.names[0], table.names[2]]
    assert table.pairing.correlation == next(iter(table.names[4:]), None)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("T;t;u(t);u(T)", [(0, 3, "sd"), (1, 2, "sd")]),
        ("a;b;±;± (2)", [(0, 2, "sd"), (1, 3, "sd")]),
        ("mass;force;sx;sy", [(0, 2, "sd"), (1, 3, "sd")]),
        ("a;b;error", [(1, 2, "sd")]),
        ("x;y;dy", [(1, 2, "sd")]),
        ("x;x 2s;x 1s;y;y err %", [(0, 1, "2sd"), (3, 4, "percent")]),
    ],
)
def test_uncertainties_may_stand_anywhere(header, expected):
    assert pairs(table_of(header)) == expected


@pytest.mark.parametrize(
    "header",
    [
        "age;wage;height;weight",
        "x;sex;y",
        "AGE;SEX;SEASON;PAY",
        "m (kg);s (m);t (s)",
        "t;t_s;y",
        "As;Se;Zn",
        "Y;Dy;Eu;U",
        "Y (ppm);Dy (ppm);Eu (ppm);U (ppm)",
        "Y ppm;Dy ppm;Se ppm;U ppm",
        "d13C;d18O;r",
        "age;s1;s2;s3;y",
        "variance;skewness;y",
        "radius_mean;area_mean;radius_se;area_se;y",
    ],
)
def test_measurements_are_not_taken_for_uncertainties(header):
    assert not table_of(header).with_role("uncertainty")


@pytest.mark.parametrize(
    ("variable", "name", "size", "expected"),
    [
        ("Nd", "2σ (×10⁻⁶)", 9, ("2sd", 1e-6)),
        ("Nd", "2SE x 10^6", 9, ("2sd", 1e-6)),
        ("Nd", "err (1e-3)", 0.01, ("sd", 1e-3)),
        ("Nd (×10⁻⁶)", "2σ (×10⁻⁶)", 9, ("2sd", 1)),
        ("Nd", "2SE ppm", 9, ("2fraction", 1e-6)),
        ("Nd", "sd (‰)", 9, ("fraction", 1e-3)),
        ("Nd", "2RSD (ppm)", 0.01, ("2fraction", 1e-6)),
        ("d18O", "sd (‰)", 0.01, ("sd", 1)),
        ("E2 (pmol/L)", "SD E2", 9, ("sd", 1)),
    ],
)
def test_a_scale_in_a_name_is_read_with_the_values(variable, name, size, expected):
    frame = pd.DataFrame({"a": [1, 2, 3], variable: [0.4, 0.5, 0.6], name: size})
    pairing = Columns(frame).pairing
    assert pairing.stated[variable].column == name
    assert (pairing.stated_as(name, variable), pairing.factor(name, variable)) == expected


def test_a_signed_difference_is_no_uncertainty():
    frame = pd.DataFrame({"x": [1, 2, 3], "dx": [0.1, -0.1, 0.2], "y": [2, 4, 7]})
    assert not Columns(frame).pairing.stated


def test_a_given_role_prevails():
    wobble = {"blur": "uncertainty", "wobble": "uncertainty"}
    assert pairs(table_of("a;blur;b;wobble", wobble)) == [(0, 1, "sd"), (2, 3, "sd")]
    assert pairs(table_of("a;b;blur;wobble", wobble)) == [(0, 2, "sd"), (1, 3, "sd")]
    assert pairs(table_of("x;sx;y;sy", {"sx": "number"})) == [(2, 3, "sd")]
    assert pairs(table_of("x;sx;y;sy;blur", {"sy": "unused", "blur": "uncertainty"}))[1][:2] == (
        2,
        4,
    )


def test_a_file_with_no_header_is_paired_only_if_its_values_look_so():
    random = np.random.default_rng(0)
    x, (sx, sy, rho) = np.linspace(100, 900, 9), random.uniform(0.1, 0.9, (3, 9))

    def unnamed(*columns):
        return Columns(pd.DataFrame({f"column {k + 1}": c for k, c in enumerate(columns)}))

    isochron = unnamed(x, sx, x / 400, sy / 100, rho)
    assert pairs(isochron) == [(0, 1, "sd"), (2, 3, "sd")]
    assert (isochron.target, isochron.pairing.correlation) == ("column 3", "column 5")
    assert pairs(unnamed(x, x / 400, sx, sy / 100)) == [(0, 2, "sd"), (1, 3, "sd")]
    assert not pairs(unnamed(*random.uniform(1, 9, (4, 30))))
