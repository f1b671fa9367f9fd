from dataclasses import replace

import pytest

from studio.flood.board import blank_puzzle
from studio.flood.design.palette import (
    READY_PALETTES,
    add_color,
    in_colors_of,
    palette_of,
    remove_color,
    with_palette,
)
from studio.ui.painting.theme import DARK, LIGHT
from tests.flood.eyes import closest_pair, closest_to

BACKGROUNDS = [DARK.stage, DARK.panel, LIGHT.stage, LIGHT.panel]
RELEASED = ("#d63339", "#edaf40", "#48bc88", "#4063db", "#5a2472", "#e7fff3")


def board_of(colors):
    return blank_puzzle(2, 2, colors).board


@pytest.mark.parametrize("name", READY_PALETTES)
def test_a_ready_palette_stays_apart_for_all_eyes_and_on_both_themes(name):
    six = READY_PALETTES[name][:6]
    assert closest_pair(six) >= 22 and closest_to(six, BACKGROUNDS) >= 22
    assert len(set(with_palette(board_of(36), READY_PALETTES[name]).palette)) == 36


def test_a_board_with_no_palette_keeps_the_released_look():
    assert palette_of(board_of(6)) == RELEASED
    assert closest_to(RELEASED, BACKGROUNDS) < 5


@pytest.mark.parametrize("looks", READY_PALETTES.values())
def test_an_added_color_goes_on_with_the_ready_palette(looks):
    six = with_palette(board_of(6), looks)
    assert add_color(remove_color(six, 5)) == six
    assert add_color(replace(board_of(5), palette=looks[:5])) == six


def test_a_color_is_added_beside_symbols_that_only_look_like_digits():
    board = replace(blank_puzzle(2, 2, 3).board, symbols=("①", "②", "²"))
    assert add_color(board).symbols == ("①", "②", "²", "1")


def test_a_pack_takes_a_palette_by_its_symbols():
    board = with_palette(blank_puzzle(3, 3, 6).board, READY_PALETTES["Earth"])
    assert in_colors_of(remove_color(board, 2), board) == board
    candy = remove_color(with_palette(board, READY_PALETTES["Candy"]), 2)
    looks = palette_of(in_colors_of(candy, board))
    assert looks[:2] + looks[3:] == palette_of(candy) and len(set(looks)) == 6
