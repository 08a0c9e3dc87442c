"""A seeded table with numbers, categories, gaps and wrong labels, from which large trees grow."""

import random


def noisy_csv(n_rows, seed=1):
    chance = random.Random(seed)

    def row():
        mass, count = round(chance.uniform(0, 9), 2), chance.randint(0, 40)
        colour, size = chance.choice(["red", "green", "blue", "dark grey"]), chance.choice("SML")
        is_ripe = (mass > 4) == (colour in ("red", "blue")) or (count > 30 and size == "L")
        cells = ["" if chance.random() < 0.05 else cell for cell in (mass, colour, count, size)]
        return ",".join(map(str, [*cells, "yes" if is_ripe != (chance.random() < 0.15) else "no"]))

    return "mass,colour,count,size,ripe\n" + "".join(f"{row()}\n" for _ in range(n_rows))
