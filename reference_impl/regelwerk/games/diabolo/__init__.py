"""Diabolo: a race to the centre, over bridges and past barriers."""
