"""Writes pinned.txt from the documented rules alone, sharing no code with the crate.

Usage: python3 tests/stability/model.py > tests/stability/pinned.txt
Lines may be added. A line that a release has pinned may never change.
"""

import random
from fractions import Fraction
from itertools import accumulate

MASK = 2**32 - 1
SEED, DRAWS = 2026, 40


class Small:
    def __init__(self, state):
        self.state = state


class Mulberry32(Small):
    def word(self):
        z = self.state = (self.state + 0x6D2B79F5) & MASK
        z = (z ^ z >> 15) * (z | 1) & MASK
        z ^= z + (z ^ z >> 7) * (z | 61) & MASK
        return z ^ z >> 14


class PokeLcg(Small):
    multiplier, increment = 0x41C64E6D, 0x6073

    def word(self):
        self.state = (self.state * self.multiplier + self.increment) & MASK
        return self.state


class PokeArng(PokeLcg):
    multiplier, increment = 0x6C078965, 1


class HighBits(PokeLcg):
    def word(self):
        return super().word() >> 16 | super().word() >> 16 << 16


class Mt19937:
    def __init__(self, seed):
        self.python = random.Random(seed)
        if seed <= MASK:
            table = accumulate(range(1, 624), lambda x, i: 0x6C078965 * (x ^ x >> 30) + i & MASK, initial=seed)
            self.python.setstate((3, (*table, 624), None))

    def word(self):
        return self.python.getrandbits(32)


class Constant(Small):
    def word(self):
        return self.state


def mix(x):
    x = (x ^ x >> 16) * 0x85EBCA6B & MASK
    x = (x ^ x >> 13) * 0xC2B2AE35 & MASK
    return x ^ x >> 16


def die(rng, sides):
    first = rng.word()
    second = rng.word() if first * sides & MASK > 2**32 - sides else 0
    return 1 + (sides * (first << 32 | second) >> 64)


def dice(rng, count, sides):
    return [die(rng, sides) for _ in range(count)]


def best(faces, kept):
    return sum(sorted(faces)[-kept:])


def chain(rng, face, sides, most=1000):
    """The faces that one die's explosions add."""
    added = []
    while face == sides and len(added) < most:
        face = die(rng, sides)
        added.append(face)
    return added


def exploded(rng, faces, sides, most=1000):
    return faces + [added for face in faces for added in chain(rng, face, sides, most)]


def without_ones(rng, face, sides):
    for _ in range(100):
        if face == 1:
            face = die(rng, sides)
    return face if face != 1 else 1 + die(rng, sides - 1)


def sample(rng, weights):
    edges = [Fraction(running, sum(weights)) for running in accumulate(weights)]
    low, step = Fraction(0), Fraction(1)
    while True:
        step /= 2**32
        low += rng.word() * step
        index = next(index for index, edge in enumerate(edges) if edge > low)
        if low + step <= edges[index]:
            return index


def not_hopeless(rng):
    while True:
        scores = [best(dice(rng, 4, 6), 3) for _ in range(6)]
        if sum((score - 10) // 2 for score in scores) > 0 and max(scores) > 13:
            return scores[0]


def penetrate(rng):
    faces = dice(rng, 3, 4)
    return sum(faces) + sum(face - 1 for face in exploded(rng, faces, 4)[3:])


METHODS = {
    "4d6kh3": lambda r: best(dice(r, 4, 6), 3),
    "3d6": lambda r: sum(dice(r, 3, 6)),
    "2d6+6": lambda r: sum(dice(r, 2, 6)) + 6,
    "5d6kh3": lambda r: best(dice(r, 5, 6), 3),
    "4d6rr1kh3": lambda r: best([without_ones(r, face, 6) for face in dice(r, 4, 6)], 3),
    "4d6ro1kh3": lambda r: best([die(r, 6) if face == 1 else face for face in dice(r, 4, 6)], 3),
}

EXPRESSIONS = {
    **METHODS,
    "4dF": lambda r: sum(dice(r, 4, 3)) - 8,
    "1d{5,-1,5,2}": lambda r: [5, -1, 5, 2][die(r, 4) - 1],
    "(1d4)d(1d8)": lambda r: sum(dice(r, die(r, 4), die(r, 8))),
    "1d20-2*1d4": lambda r: die(r, 20) - 2 * die(r, 4),
    "{1d8,1d6}kh1": lambda r: max(die(r, 8), die(r, 6)),
    "3d4!kh2": lambda r: best(exploded(r, dice(r, 3, 4), 4), 2),
    "3d4!o": lambda r: sum(exploded(r, dice(r, 3, 4), 4, most=1)),
    "3d4!!kh1": lambda r: max(face + sum(chain(r, face, 4)) for face in dice(r, 3, 4)),
    "3d4!p": penetrate,
    "6d10cs>=8f1": lambda r: sum((face >= 8) - (face == 1) for face in dice(r, 6, 10)),
}

SAMPLERS = {
    "Dice 3d6": METHODS["3d6"],
    "Dice 200d20": lambda r: sum(dice(r, 200, 20)),
    "Dice 1d3000000000": lambda r: die(r, 3_000_000_000),
    "Score": METHODS["4d6kh3"],
    "Character": lambda r: [METHODS["4d6kh3"](r) for _ in range(6)][5],
    "Floor": not_hopeless,
    **{f"Method {text}": roll for text, roll in METHODS.items()},
    **{f"Expression {text}": roll for text, roll in EXPRESSIONS.items()},
    "Distribution": lambda r: sample(r, [5, 1, 30, 7]),
}


def pin(name, values):
    print(f"{name}: {list(values)}")


for kind in [Mulberry32, PokeLcg, PokeArng, HighBits, Mt19937]:
    wide = 0x0123_4567_89AB_CDEF
    parent_word = kind(SEED).word()
    starts = {
        "new": SEED,
        "seed_from_u64": wide if kind is Mt19937 else wide & MASK ^ mix(wide >> 32),
        "fork": mix(parent_word + 0x9E3779B9 & MASK) if issubclass(kind, PokeLcg) else parent_word,
    }
    for route, seed in starts.items():
        rng = kind(seed)
        pin(f"{kind.__name__}::{route}", (rng.word() for _ in range(4)))

# The state at the end pins the number of words drawn.
for name, draw in SAMPLERS.items():
    rng = Mulberry32(SEED)
    pin(name, [draw(rng) for _ in range(DRAWS)] + [rng.state])

pin("Caps", [sum(exploded(Constant(MASK), [6], 6)), without_ones(Constant(0), 1, 6)])
