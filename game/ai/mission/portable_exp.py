"""`math.exp` may round differently from one system to the next, and a seeded game must not."""


def portable_exp(power: float, limit: float, squarings: int) -> float:
    """Approximate `exp` as (1 + x/n) to the power of n. `power` is first held within ±`limit`."""
    value = 1 + max(-limit, min(limit, power)) / (1 << squarings)
    for _ in range(squarings):
        value *= value
    return value
