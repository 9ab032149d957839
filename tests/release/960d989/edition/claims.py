"""What the family edition promises."""

from regelwerk.diabolo.vocabulary import claim, has_enemy_figure, is_bridge


@claim
def only_a_six_throws_again(setting, position, action, after):
    """When a turn ends, the same player is on turn exactly if it began with a six."""
    if after.phase != "roll" or position.phase == "setup":
        return True
    return (after.turn == position.turn) == (position.throw == 6 or position.six)


@claim
def nobody_is_captured_on_a_bridge(setting, position, action, after):
    """No move captures a figure that stands on a bridge."""
    is_capture = action.kind == "move" and has_enemy_figure(position, action.target)
    return not (is_capture and is_bridge(setting.board, position, action.target))
