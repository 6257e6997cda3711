"""icepool's programs. As a command, solves one and prints its time, then each outcome's probability.

Usage: python3 icepool_rules.py NAME NUMBER...
"""

import functools
import sys
import time

import icepool

MAX_ATTEMPTS = 7


@functools.cache
def solve_attempts(pow: int, lead: int, attempt_count: int, damage: int) -> icepool.Die:
    chance = min(max(50 + 5 * (lead - damage), 5), 95)
    fumbles = 1 + sum(chance <= band for band in (10, 30, 50, 70))
    ends = [("bound", attempt_count + 1, damage), ("loose", attempt_count + 1, damage)]
    for increment in (1, 2, 3):
        new_damage = min(damage + increment, pow)
        is_over = attempt_count + 1 == MAX_ATTEMPTS or new_damage == pow
        if is_over:
            ends.append(("dismissed", attempt_count + 1, new_damage))
        else:
            ends.append(solve_attempts(pow, lead, attempt_count + 1, new_damage))
    return icepool.Die(ends, times=[3 * chance, 3 * fumbles] + [100 - chance - fumbles] * 3)


@functools.cache
def get_demon_pow() -> icepool.Die:
    return 3 @ icepool.d8 + 8


@functools.cache
def solve_contest(pow: int, bonus: int) -> icepool.Die:
    return get_demon_pow().map(lambda demon: solve_attempts(pow, pow + bonus - demon, 0, 0))


def solve_binding(pow: int, wizardry: int) -> icepool.Die:
    """The joint odds of fate, attempts and POW damage."""
    comes = min(max(wizardry, 5), 95)
    return icepool.Die([solve_contest(pow, wizardry // 10), ("absent", 0, 0)], times=[comes, 100 - comes])


def solve_pow_damage(pow: int, wizardry: int) -> icepool.Die:
    return solve_binding(pow, wizardry).marginals[2]


def solve_duel(hit_points: int) -> icepool.Die:
    """The wounds of a winner. A loser's count as 0."""

    @functools.cache
    def solve_from(damage_taken: int, damage_dealt: int) -> icepool.Die | int:
        if damage_dealt >= hit_points or damage_taken >= hit_points:
            return damage_taken if damage_dealt >= hit_points else 0
        blows = [solve_from(damage_taken, min(damage_dealt + damage, hit_points)) for damage in range(1, 7)]
        wounds = [solve_from(min(damage_taken + wound, hit_points), damage_dealt) for wound in range(1, 5)]
        return icepool.Die(blows + wounds, times=[22] * 6 + [27] * 4)

    return icepool.Die([solve_from(0, 0)])


def solve_staring(blood: int) -> icepool.Die:
    """The distribution of the blood lost."""
    lead = (icepool.d6.highest(2, 1) + 2 - icepool.d6 - 3).reroll([0], depth="inf")
    loses = lead.map(lambda margin: -4 < margin < 0)
    bled = icepool.Die([blood])
    for blood_lost in reversed(range(blood)):
        bled = loses.if_else(bled, blood_lost)
    return bled


def solve_kept(count: int, sides: int, keep: int) -> icepool.Die:
    return icepool.d(sides).highest(count, keep)


def solve_counted(count: int, sides: int, min_face: int) -> icepool.Die:
    return count @ (icepool.d(sides) >= min_face)


def solve_exploded(count: int, sides: int, cap: int) -> icepool.Die:
    max_die_total = cap - count + 1
    die = icepool.d(sides).explode(depth=max_die_total // sides + 1).clip(max_outcome=max_die_total)
    total = die
    for rolled in range(2, count + 1):
        total = (total + die).clip(max_outcome=max_die_total + rolled - 1)
    return total


def main(name: str, *numbers: int) -> None:
    # icepool caches its results, so warm it up on dice other than those that are timed.
    for pool in (solve_kept, solve_counted, solve_exploded):
        pool(2, 3, 2)
    start = time.perf_counter()
    die = globals()[f"solve_{name}"](*numbers)
    print(time.perf_counter() - start)
    for number in die:
        print(number, "{}/{}".format(*die.probability(number).as_integer_ratio()))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
