"""The colours, and snapshots of the screen's text, which KEYPEG_UPDATE_SNAPSHOTS=1 rewrites."""

import os
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from rich.color import ColorSystem

from keypeg.core.rules import PRESETS
from keypeg.play.display.peg_colors import COLOR_NAMES
from keypeg.play.series import Plan
from keypeg.ui.tui.picture import Look
from tests.ui.tui.driver import board, piloted

GAME, MOVES = Plan(secret="3632"), "1122\n3456\n7381\n!43=6"
SNAPSHOTS = {
    "menu": (None, "", Look()),
    "game": (GAME, MOVES, Look()),
    "no-color": (GAME, MOVES, Look("none")),
    "ascii": (GAME, MOVES, Look(unicode=False)),
    "zx-win": (Plan(PRESETS["zx"], secret="123"), "113\n123\n", Look()),
}
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


@pytest.mark.parametrize("name", SNAPSHOTS)
@piloted
async def test_snapshot(name):
    plan, keys, look = SNAPSHOTS[name]
    path = Path(__file__).parent / "snapshots" / f"{name}.txt"
    async with board(plan, look=look) as user:
        await user.type(keys)
        if os.environ.get("KEYPEG_UPDATE_SNAPSHOTS"):
            path.write_text(user.text + "\n", encoding="utf-8")
        assert user.text + "\n" == path.read_text(encoding="utf-8")


def linear(color):
    channels = np.array(color.get_truecolor()) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def lab(color, vision):
    xyz = TO_XYZ @ np.clip(vision @ linear(color), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def peg_styles(user):
    return {name: user.screen.get_component_rich_style(f"paint-{name}") for name in COLOR_NAMES}


@piloted
async def test_the_first_eight_colours_stay_apart_for_colour_blind_players():
    async with board() as user:
        pegs = {name: style.bgcolor for name, style in list(peg_styles(user).items())[:8]}
    for system in (ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT):
        for name, vision in VISIONS.items():
            seen = {peg: lab(color.downgrade(system), vision) for peg, color in pegs.items()}
            for one, other in combinations(seen, 2):
                assert np.linalg.norm(seen[one] - seen[other]) > 15, (system, name, one, other)


@piloted
async def test_every_symbol_stands_out_from_its_peg():
    async with board() as user:
        for name, style in peg_styles(user).items():
            dark, light = sorted(TO_XYZ[1] @ linear(c) + 0.05 for c in (style.color, style.bgcolor))
            assert light / dark >= 4.5, name


@piloted
async def test_with_sixteen_colours_the_first_twelve_pegs_differ():
    async with board(look=Look("sixteen")) as user:
        numbers = [style.bgcolor.number for style in peg_styles(user).values()]
    assert len(set(numbers[:12])) == 12
    assert set(numbers) <= set(range(1, 16))
