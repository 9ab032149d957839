"""Diabolo: a race to the centre, over bridges and past barriers.

It may import `game` and `language`.
"""

from regelwerk.game.importing import installed

installed(__name__, "diabolo")
