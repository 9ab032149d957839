"""Diabolo: a captured figure goes back one ring."""

from regelwerk.diabolo.vocabulary import START, field_at, is_free, ring_size


def send_back(setting, position, action, enemy):
    """A captured figure goes one ring out, to the field of its number or else the ring's last. If that is not
    free, it goes to start."""
    ring = action.target.ring - 1
    field = field_at(ring, min(action.target.number, ring_size(setting.board, ring)))
    return field if is_free(setting.board, position, field) else START
