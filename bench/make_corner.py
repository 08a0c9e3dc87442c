"""make_corner.py SHAPE SEED: write one of the awkward tables of corners.py, and print its name."""

import sys

import numpy as np
import pandas as pd
import pyarrow as pa
from make_workload import SHAPES, Shape, make_table
from pyarrow import csv

ROWS = 200_000


def table_for(shape: str, seed: int) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    if shape == "rows":
        return make_table(Shape(real=2, integer=3, nominal=3, classes=3), 10_000_000, seed)
    if shape == "columns":
        return make_table(Shape(real=3_000, integer=3_000, nominal=4_000, classes=3), 2_000, seed)
    if shape == "classes":
        return make_table(Shape(real=3, integer=5, nominal=8, classes=1_000), ROWS, seed)
    if shape == "deep":
        return pd.DataFrame({"x": np.arange(20_000) * 2, "class": np.tile(["a", "b"], 10_000)})
    table = make_table(SHAPES["mixed"], ROWS, seed)
    if shape == "values":
        table.insert(1, "many", [f"k{value}" for value in random.permutation(ROWS) % 100_000])
    elif shape == "gaps":
        for name in table.columns[:-1]:
            table[name] = table[name].mask(random.random(ROWS) < 0.5)
    elif shape == "weights":
        table.insert(1, "w", random.uniform(0.1, 3, ROWS).round(3))
    elif shape == "sorted":
        table = table.sort_values(["class", "r1"])
    elif shape == "gbk":
        for name in table.select_dtypes("category"):
            table[name] = table[name].cat.rename_categories(lambda value: f"天气{value}")
    return table


def main() -> None:
    shape = sys.argv[1]
    table = table_for(shape, int(sys.argv[2]))
    name = f"corner.{shape if shape in ('xlsx', 'parquet') else 'csv'}"
    if shape == "xlsx":
        table.to_excel(name, index=False)
    elif shape == "parquet":
        table.to_parquet(name)
    elif shape in ("rows", "columns"):
        csv.write_csv(pa.table(table), name, csv.WriteOptions(quoting_style="none"))
    elif shape == "semicolons":
        table.to_csv(name, index=False, sep=";", decimal=",")
    else:
        table.to_csv(name, index=False, encoding="gbk" if shape == "gbk" else "utf-8")
    print(name)


if __name__ == "__main__":
    main()
